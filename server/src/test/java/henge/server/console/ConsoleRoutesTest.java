package henge.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import henge.server.Api.Reply;
import henge.server.ServerTestBase;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConsoleRoutesTest extends ServerTestBase {
    @Test
    void thePageHasAStrictPolicyAndCannotBeFramed() {
        Reply page = server.get("/");
        assertThat(page.header("Content-Security-Policy"))
                .contains("default-src 'none'", "script-src 'self';", "frame-ancestors 'none'")
                .doesNotContain("unsafe");
        assertThat(page.header("X-Frame-Options")).isEqualTo("DENY");
    }

    @Test
    void eachPageHasANonceOfItsOwn() {
        Reply page = server.get("/");
        String nonce = first("'nonce-(.+?)'", page.header("Content-Security-Policy"));
        assertThat(page.body()).contains(nonce);
        assertThat(server.get("/").body()).doesNotContain(nonce);
    }

    @Test
    void aScriptIsCachedAndIsCompressedForClientsThatAsk() {
        String script = first("src=\"(/assets/.+?\\.js)\"", server.get("/").body());
        Reply plain = server.call("GET", script, "", "Accept-Encoding", "gzip;q=0");
        Reply compressed = server.call("GET", script, "", "Accept-Encoding", "br, gzip");
        assertThat(plain.header("Cache-Control")).contains("immutable");
        assertThat(plain.response().headers().firstValue("Content-Encoding")).isEmpty();
        assertThat(compressed.header("Content-Encoding")).isEqualTo("gzip");
    }

    @ParameterizedTest
    @ValueSource(strings = {"missing.js", "..%2Findex.html", "..%2F..%2Fexamples%2Frestaurant%2Fvisits.json"})
    void nothingElseIsServed(String name) {
        assertThat(server.get("/assets/" + name).error(404)).contains("The console has no file");
    }

    private static String first(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
    }
}
