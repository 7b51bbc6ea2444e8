package dev.kindling;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kindling.config.Setting;
import dev.kindling.config.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SettingsPageTest {
    private static final Set<Setting<?>> DEPENDS_ON_MACHINE = Set.of(
            Settings.THREADS, Settings.MEMORY_LIMIT, Settings.MAX_RESULT_BYTES, Settings.TIME_ZONE, Settings.LOCAL_DIR);

    /** Run with {@code -Dregenerate} to rewrite the page. */
    @Test
    void thePageListsEverySetting() throws IOException {
        StringBuilder text = new StringBuilder("""
                # Settings

                Give a setting to `Session.builder().config(key, value)`, or to `session.conf().set(key, value)` at any time. An action
                keeps the values that it started with. An unknown key is refused, with the nearest known one. Sizes are bytes, or end in
                `k`, `m` or `g`. Times end in `ms`, `s`, `min` or `h`.

                | Key | Default | Meaning |
                |---|---|---|
                """);
        for (Setting<?> setting : Settings.ALL) {
            String initial = DEPENDS_ON_MACHINE.contains(setting)
                            || setting.defaultText().get().isEmpty()
                    ? ""
                    : "`" + setting.defaultText().get() + "`";
            text.append("| `" + setting.key() + "` | " + initial + " | " + setting.doc() + " |\n");
        }
        Path page = Path.of("..", "docs", "settings.md");
        if (System.getProperty("regenerate") != null) {
            Files.writeString(page, text);
        }
        assertThat(page).usingCharset(UTF_8).hasContent(text.toString());
    }
}
