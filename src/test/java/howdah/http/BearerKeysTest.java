package howdah.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class BearerKeysTest {
  private static final String OLD = "o".repeat(32);
  private static final String NEW = "n".repeat(32);

  @Test
  void anOwnerMayHaveTwoKeysWhileOneIsRotated() {
    BearerKeys keys = new BearerKeys(List.of("team:" + OLD, " team:" + NEW));

    assertThat(keys.ownerOf(OLD)).isEqualTo(keys.ownerOf(NEW)).contains("key:team");
    assertThat(keys.ownerOf(OLD + "x")).isEmpty();
  }

  @Test
  void aBadEntryIsNamedWithoutItsKey() {
    for (String entry : List.of("team:tooshort", NEW, "other:" + OLD)) {
      assertThatThrownBy(() -> new BearerKeys(List.of("team:" + OLD, entry)))
          .hasMessageContaining("Entry 2 of HOWDAH_KEYS")
          .hasMessageNotContainingAny("tooshort", OLD, NEW);
    }
  }
}
