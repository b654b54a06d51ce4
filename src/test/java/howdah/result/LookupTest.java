package howdah.result;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import howdah.engine.value.Type;
import howdah.storage.Column;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LookupTest {
  private static final List<Column> COLUMNS =
      List.of(
          Column.of("Word", Type.STRING),
          Column.of("n", Type.DECIMAL),
          Column.of("at", Type.TIMESTAMPTZ),
          Column.of("ok", Type.BOOLEAN));

  @ParameterizedTest
  @CsvSource({
    "n, +1.50, 1.5",
    "n, 1e3, 1000",
    "n, .5, 0.5",
    "n, -0.0, 0",
    "at, 2024-01-31T10:00+01:00, 2024-01-31T09:00:00",
    "ok, YES, true",
    "WORD, e\u0301, é"
  })
  void aValueIsLookedUpInTheSpellingThatRowsHave(String column, String given, String stored) {
    assertThat(Lookup.of(COLUMNS, column, given).value()).isEqualTo(stored);
  }

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '~',
      value = {
        "n, ten, is not a number",
        "n, 1e99999, is not a number",
        "n, ., is not a number",
        "at, 01/02/2024, is not a timestamptz",
        "wrod, a, Did you mean 'Word'"
      })
  void aValueThatNoRowCouldHaveIsRefused(String column, String given, String detail) {
    assertThatThrownBy(() -> Lookup.of(COLUMNS, column, given)).hasMessageContaining(detail);
  }

  @Test
  void blocksAreSearchedForTheEscapedText() {
    assertThat(Lookup.of(COLUMNS, "word", "a\tb\\").needle()).isEqualTo("a\\tb\\\\");
  }
}
