package howdah.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import howdah.engine.value.Bytes;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.engine.vector.Longs;
import howdah.engine.vector.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ParquetFieldTest {
  @Property(seed = "1", tries = 500)
  void aDecimalIsItsDigitsAtTheStoredPlaces(@ForAll Random random) {
    int scale = random.nextInt(19);
    int places = scale + random.nextInt(20);
    long[] values = random.longs(20).map(bits -> bits >> random.nextInt(64)).toArray();
    ParquetField field =
        new ParquetField(0, "n", Type.DECIMAL, ParquetType.decimal(38, places), false);

    Vector raw = field.encode(new Longs(Type.DECIMAL, values, scale, values.length, null));

    for (int row = 0; row < values.length; row++) {
      byte[] bytes = new Bytes().append(raw.get(row, new Value())).toArray();
      assertThat(new BigDecimal(new BigInteger(bytes), places))
          .isEqualByComparingTo(BigDecimal.valueOf(values[row], scale));
    }
  }
}
