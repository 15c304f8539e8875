package henge.query.function.library;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class RequiredTextTest {
    private static final List<String> PARTS = List.of(
            "a",
            "b",
            "ab",
            "A",
            "😀",
            ".",
            "*",
            "?",
            "+",
            "{0}",
            "{1,2}",
            "{",
            "}",
            "(",
            ")",
            "(?:",
            "(?i)",
            "(?P<n>",
            "|",
            "[ab]",
            "[^a]",
            "[]a]",
            "[[:alpha:]]",
            "[\\]a]",
            "[(]",
            "\\.",
            "\\(",
            "\\|",
            "\\d",
            "\\b",
            "\\x61",
            "\\141",
            "\\pL",
            "\\Qa*\\E",
            "^",
            "$",
            "]",
            ",");
    private static final List<String> LETTERS =
            List.of("a", "b", "A", "😀", ".", "(", "|", "1", "*", "]", "{", "}", ",");

    @Test
    void findsTheLongestPlainRun() {
        assertThat(RequiredText.of("^https?://shop\\.example/(cart|pay)\\d+")).isEqualTo("://shop.example/");
        assertThat(RequiredText.of("colou?r")).isEqualTo("colo");
        assertThat(RequiredText.of("cart|pay")).isEmpty();
        assertThat(RequiredText.of("(?i)cart")).isEmpty();
    }

    @Test
    void everyMatchContainsIt() {
        Random random = new Random(1);
        int informative = 0;
        for (int round = 0; round < 20_000; round++) {
            String source = draw(PARTS, random);
            Pattern pattern;
            try {
                pattern = Pattern.compile(source);
            } catch (PatternSyntaxException _) {
                continue;
            }
            String required = RequiredText.of(source);
            for (int attempt = 0; attempt < 40 && !required.isEmpty(); attempt++) {
                String text = draw(LETTERS, random);
                if (!pattern.matcher(text).find()) continue;
                assertThat(text).as(source).contains(required);
                informative++;
            }
        }
        assertThat(informative).isGreaterThan(1000);
    }

    private static String draw(List<String> parts, Random random) {
        return random.ints(random.nextInt(7), 0, parts.size())
                .mapToObj(parts::get)
                .collect(Collectors.joining());
    }
}
