package henge.server;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class InputRoutesTest extends ServerTestBase {
    private Api.Reply sample(Object spec) {
        return server.call("POST", "/druid/indexer/v1/sampler", spec.toString());
    }

    @Test
    void aSampleShowsWhatBecomesOfEachRow() {
        TaskSpec spec = new TaskSpec("sampled")
                .data("""
                        {"ts": "1970-01-02", "tags": ["b", "a"], "n": "7"}
                        oops
                        {"ts": "soon"}
                        {"ts": "1970-01-02", "n": 0}
                        {"ts": "1970-01-02", "n": 1}""")
                .dimensions("'tags', {type: 'long', name: 'n'}")
                .schema("transformSpec: {filter: {type: 'expression', expression: 'n > 0'}}")
                .set("/samplerConfig", "numRows: 4");
        JsonNode sample = sample(spec).ok();
        assertThat(sample.path("numRowsRead").asInt()).isEqualTo(4);
        assertThat(sample.path("numRowsIndexed").asInt()).isEqualTo(1);
        assertThat(sample.at("/data/0"))
                .isEqualTo(
                        TaskSpec.json(
                                "{file: 'inline data', line: 1, input: {ts: '1970-01-02', tags: ['b', 'a'], n: '7'}, parsed: {__time: 86400000, tags: ['a', 'b'], n: 7}}"));
        assertThat(sample.at("/data/1/error").asString()).startsWith("invalid JSON");
        assertThat(sample.at("/data/2/error").asString()).startsWith("the time \"soon\"");
        assertThat(sample.at("/data/3"))
                .isEqualTo(TaskSpec.json("{file: 'inline data', line: 4, input: {ts: '1970-01-02', n: 0}}"));
        assertThat(sample.path("logicalSegmentSchema"))
                .isEqualTo(TaskSpec.json(
                        "[{name: '__time', type: 'LONG'}, {name: 'tags', type: 'STRING'}, {name: 'n', type: 'LONG'}]"));
        assertThat(server.sql("SELECT * FROM sampled", "").status()).isEqualTo(400);
    }

    @Test
    void aSampleNeedsNoSchema() {
        TaskSpec spec = new TaskSpec("t").rows("{a: 1}").set("/spec", "dataSchema: null");
        assertThat(sample(spec).ok().at("/data/0/parsed")).isEqualTo(TaskSpec.json("{__time: 0, a: '1'}"));
        assertThat(sample(spec.set("/samplerConfig", "numRows: 5001")).error(400))
                .endsWith("must be from 1 to 5000");
    }

    @Test
    void anUploadTakesItsPiecesInOrder() {
        String id = server.call("POST", "/druid/indexer/v1/uploads", "")
                .ok()
                .path("id")
                .asString();
        String path = "/druid/indexer/v1/uploads/" + id;
        server.call("POST", path + "?offset=0", "{\"ts\":").ok();
        assertThat(server.call("POST", path + "?offset=0", "{\"ts\":").error(409))
                .isEqualTo("The upload has 6 bytes, not 0");
        server.call("POST", path + "?offset=6", "\"2024-01-01\"}").ok();
        TaskSpec spec = new TaskSpec("sent").io("inputSource: {type: 'upload', id: '" + id + "'}");
        server.ingest(spec);
        assertThat(server.rows("SELECT COUNT(*) FROM sent")).containsExactly("1");
        server.call("DELETE", path, "").ok();
        assertThat(server.post(spec).error(400)).endsWith("is not the id of an upload");
        assertThat(server.call("DELETE", "/druid/indexer/v1/uploads/..%2Flock", "")
                        .status())
                .isEqualTo(404);
    }

    @Test
    void aSampleUsesLookupsAndShowsWhatIsKeptOfABadRow() {
        server.call(
                "POST",
                "/druid/coordinator/v1/lookups/config/__default/names",
                TaskSpec.json("{version: 'v1', lookupExtractorFactory: {type: 'map', map: {it: 'Italy'}}}")
                        .toString());
        TaskSpec spec = new TaskSpec("t")
                .rows("{ts: '1970-01-01', code: 'it', n: 'many'}")
                .dimensions("'name', {type: 'long', name: 'n'}")
                .schema(
                        "transformSpec: {transforms: [{type: 'expression', name: 'name', expression: \"lookup(code, 'names')\"}]}");

        JsonNode row = sample(spec).ok().at("/data/0");
        assertThat(row.path("parsed")).isEqualTo(TaskSpec.json("{__time: 0, name: 'Italy', n: null}"));
        assertThat(row.path("error").asString()).contains("many");
    }
}
