package henge.query.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.ZoneOffset;
import java.util.Random;
import org.junit.jupiter.api.Test;

class UsualIsoTest {
    /// A space before the text keeps the reader from taking the shortcut.
    @Test
    void agreesWithTheGeneralReader() {
        Random random = new Random(1);
        String damage = "0123456789:-T ,.Z+/\u00b0\u00ff";
        for (int round = 0; round < 100_000; round++) {
            StringBuilder text = new StringBuilder(Timestamps.format(random.nextLong(-1L << 55, 1L << 57)));
            for (int left = random.nextInt(3); left > 0; left--) {
                text.setCharAt(random.nextInt(text.length()), damage.charAt(random.nextInt(damage.length())));
            }
            text.setLength(random.nextInt(UsualIso.LENGTH, text.length() + 1));
            assertThat(Timestamps.tryParse(text.toString(), ZoneOffset.UTC))
                    .as("%s", text)
                    .isEqualTo(Timestamps.tryParse(" " + text, ZoneOffset.UTC));
        }
    }
}
