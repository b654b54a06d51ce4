package howdah.engine.vector;

import static org.assertj.core.api.Assertions.assertThat;

import howdah.engine.value.Type;
import howdah.testing.Cells;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GatheredSizeTest {
  @ParameterizedTest
  @CsvSource({"0.25, false", "0.30000000000000004, true", "1000000000000000000000000000000, true"})
  void itForeseesWhetherOneValueTurnsAColumnIntoBigNumbers(String odd, boolean widens) {
    GatheredSize size = new GatheredSize();
    BatchBuilder all = new BatchBuilder();
    for (List<List<String>> rows :
        List.of(Collections.nCopies(1000, List.of("123.5")), List.of(List.of(odd)))) {
      Batch batch = Cells.batch(List.of(Type.DECIMAL), rows);
      size.add(batch);
      all.append(batch);
    }

    assertThat(all.build().column(0) instanceof BigNumbers).isEqualTo(widens);
    assertThat(size.bytes() > 1001 * Vector.BYTES_PER_CELL).isEqualTo(widens);
  }
}
