package howdah.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.engine.vector.BatchSink;
import howdah.engine.vector.RowWriter;
import howdah.format.columnar.ReaderMemory;
import howdah.format.file.DataFile;
import howdah.format.file.OpenFile;
import howdah.task.InProcess;
import howdah.testing.Cells;
import howdah.testing.Dice;
import howdah.testing.DuckDb;
import howdah.testing.RandomColumns;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.commons.io.function.IOConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;

class TablePartTest {
  private final File part = File.createTempFile("part", ".parquet");

  TablePartTest() throws IOException {
    part.deleteOnExit();
  }

  private void write(IOConsumer<BatchSink> rows) throws IOException {
    try (OutputStream out = Files.newOutputStream(part.toPath())) {
      TableEncoder encoder = new TableEncoder(out);
      rows.accept(encoder::write);
      encoder.finish();
    }
  }

  private List<List<String>> read() throws IOException {
    List<List<String>> rows = new ArrayList<>();
    InProcess.read(part, batch -> rows.addAll(Cells.of(batch)));
    return rows;
  }

  @Property(seed = "1", tries = 40, shrinking = ShrinkingMode.OFF)
  void anyRowsAreReadBackAsTheyWereWritten(@ForAll Random random) throws IOException {
    Dice dice = new Dice(random);
    RandomColumns columns = new RandomColumns(dice);
    List<Type> types = dice.some(1, 4, columns::type);
    List<List<String>> rows =
        columns.rows(types, dice.pick(List.of(1, 40, 40, 3000, 3000, dice.oneIn(3) ? 70_000 : 0)));

    write(sink -> columns.feed(types, rows, sink));

    assertThat(read()).isEqualTo(rows);
  }

  @Example
  void aChangedByteIsDamageWhereverItWouldChangeARow() throws IOException {
    RandomColumns columns = new RandomColumns(new Dice(new Random(1)));
    List<Type> types = List.of(Type.DECIMAL, Type.STRING);
    List<List<String>> rows = columns.rows(types, 40);
    write(sink -> sink.accept(Cells.batch(types, rows)));
    byte[] whole = Files.readAllBytes(part.toPath());

    // The four bytes that only say that it is Parquet are never read.
    for (int at = 4; at < whole.length; at++) {
      byte[] changed = whole.clone();
      changed[at] = (byte) (changed[at] ^ 1 << at % 8);
      Files.write(part.toPath(), changed);

      assertThatThrownBy(this::read, "byte %d", at).hasMessageStartingWith("DATA_DAMAGED");
    }
  }

  @Example
  void aSparseTableTakesLittleMoreThanItsValues() throws IOException {
    write(
        sink -> {
          RowWriter rows = new RowWriter(1990, sink);
          for (int row = 0; row < 100_000; row++) {
            rows.set(row % 1990, Type.INTEGER, new Value().setNumber(row));
            rows.endRow();
          }
          rows.flush();
        });

    assertThat(part.length()).isLessThan(1_500_000);
  }

  @Example
  void anotherEngineReadsEveryLeaf() throws IOException {
    List<Type> types = List.of(Type.DECIMAL, Type.STRING);
    write(
        sink -> {
          for (String number : List.of("-7", "1.25", "1" + "0".repeat(40))) {
            sink.accept(
                Cells.batch(types, List.of(List.of(number, "a"), Arrays.asList(null, "a"))));
          }
        });

    assertThat(
            DuckDb.run(
                "select concat(\"0_decimal_0\", \"0_decimal_2\", \"0_decimal_text\", \"1_string_text\") from '"
                    + part
                    + "'"))
        .map(row -> row.get(0))
        .containsExactly("-7a", "a", "1.25a", "a", "1" + "0".repeat(40) + "a", "a");
  }

  @Example
  void columnsThatGainPlacesOneAfterAnotherDoNotMultiplyTheRowGroups() throws IOException {
    write(
        sink -> {
          RowWriter rows = new RowWriter(500, sink);
          for (int row = 0; row < 25_000; row++) {
            rows.set(row / 50, Type.DECIMAL, new Value().setText(row % 50 < 25 ? "1" : "1.5"));
            rows.endRow();
            if (row % 25 == 24) {
              rows.flush();
            }
          }
        });

    assertThat(part.length()).isLessThan(400_000);
  }

  @Example
  void aStringThatIsNotInNfcBoundsItsRowGroupAsItIs() throws IOException {
    write(
        sink ->
            sink.accept(
                Cells.batch(List.of(Type.STRING), List.of(List.of("e\u0301"), List.of("f")))));

    DataFile file = new DataFile("part", part.toString(), 0, part.length(), DataFile.OWN);
    try (OpenFile opened =
        file.open(FileSystem.getLocal(new Configuration(false)).getRawFileSystem())) {
      assertThat(new TablePart(opened, ReaderMemory.ofATask(100)).range(0, 0).least.text())
          .isEqualTo("e\u0301");
    }
  }
}
