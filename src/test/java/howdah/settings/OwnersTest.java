package howdah.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import howdah.testing.TestSettings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OwnersTest {
  private static final Settings SETTINGS =
      TestSettings.with(
          Map.of("howdah.keys", "ann:x", "howdah.oidc.issuer", "https://login.example.com"));

  private static List<Owners.Entry> entries(String... given) {
    return Owners.entries(
        SETTINGS,
        "HOWDAH_QUOTAS",
        Optional.of(List.of(given)),
        size -> size.matches("\\d+G"),
        "owner:size");
  }

  @Test
  void anEntryNamesAKeysOwnerATokensSubjectOrAnyone() {
    assertThat(entries(" ann:1G ", "oidc:service:reports:2G", "*:3G"))
        .containsExactly(
            new Owners.Entry("key:ann", "1G"),
            new Owners.Entry("oidc:https://login.example.com service:reports", "2G"),
            new Owners.Entry(Owners.ANYONE, "3G"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"1G", ":1G", "ann:", "ann:much"})
  void anEntryOfAnotherFormStopsStartUp(String entry) {
    assertThatThrownBy(() -> entries(entry))
        .hasMessage("HOWDAH_QUOTAS has '" + entry + "', which is not owner:size.");
  }

  @Test
  void aMisspeltOwnerStopsStartUp() {
    assertThatThrownBy(() -> entries("anne:1G")).hasMessageContaining("'anne', who has no key");
  }
}
