package howdah.format.hive;

import static org.assertj.core.api.Assertions.assertThat;

import howdah.engine.value.Value;
import howdah.format.columnar.FieldKind;
import howdah.format.columnar.SchemaField;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HiveValuesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
"""
INTEGER | 8 | 0 | 127 | 127
INTEGER | 8 | 0 | 128 |
INTEGER | 32 | 0 | -1.9 | -1
INTEGER | 64 | 0 | 9223372036854775808 |
INTEGER | 32 | 0 | 1e3 |
DECIMAL | 4 | 2 | 12.345 | 12.35
DECIMAL | 4 | 2 | 99.995 |
DOUBLE | 0 | 0 | NaN |
FLOAT | 0 | 0 | 0.10000000149 | 0.1
DATE | 0 | 0 | 2024-1-5 | 2024-01-05
DATE | 0 | 0 | 2023-02-29 |
TIMESTAMP | 0 | 0 | 2024-01-05 09:00:00.5 | 2024-01-05T09:00:00.5
STRING | 2 | 0 | a😀c | a😀
""")
  void textThatIsNoValueOfItsTypeIsNull(
      FieldKind kind, int size, int places, String text, String expected) {
    Value value =
        new HiveValues().read(SchemaField.of("v", kind, List.of()).sized(size, places), text);
    assertThat(value.isNull() ? null : value.text()).isEqualTo(expected);
  }
}
