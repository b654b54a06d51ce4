package howdah.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.smallrye.config.ConfigMappings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class SettingsTest {
  @Test
  void theDocsGiveEverySettingWithItsDefault() throws IOException {
    String docs = Files.readString(Path.of("docs/configuration.md"));

    assertThat(Pattern.compile("HOWDAH_\\w+").matcher(docs).results().map(found -> found.group()))
        .hasSameElementsAs(SettingsCheck.variables());
    ConfigMappings.ConfigClass.configClass(Settings.class)
        .getProperties()
        .forEach(
            (name, value) -> {
              if (value != null && !value.startsWith("$")) {
                String variable = "`" + name.toUpperCase(Locale.ROOT).replaceAll("\\W", "_") + "`";
                assertThat(docs.lines().filter(line -> line.contains(variable)))
                    .singleElement()
                    .asString()
                    .contains("`" + value + "`");
              }
            });
  }

  @Test
  void onlyAVariableThatNobodyElseSetsCountsAsMisspelt() {
    SettingsCheck.checkNames(
        Set.of(
            "HOWDAH_KEYS",
            "HOWDAH_URL",
            "HOWDAH_SERVICE_HOST",
            "HOWDAH_PORT_8080_TCP",
            "HOWDAH_POSTGRES_PORT",
            "PATH"));

    assertThatThrownBy(() -> SettingsCheck.checkNames(Set.of("HOWDAH_YARN_QEUE")))
        .hasMessageContaining("HOWDAH_YARN_QUEUE");
  }
}
