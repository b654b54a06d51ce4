package howdah.format.csv;

import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import howdah.testing.Dice;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class CsvParserTest {
  /** Each record as its line and then its cells, or what is wrong with it. */
  private static List<String> parse(String text) throws IOException {
    CsvParser parser =
        new CsvParser(
            new StringReader(text),
            new Dialect(',', '"', false, "", false),
            1 << 20,
            100,
            length -> {});
    List<String> records = new ArrayList<>();
    for (CsvRecord record = new CsvRecord(); parser.read(record); ) {
      List<String> cells = IntStream.range(0, record.size()).mapToObj(record::cell).toList();
      records.add(
          record.line()
              + " "
              + (record.outcome() == CsvRecord.Outcome.CELLS ? cells : record.outcome()));
    }
    return records;
  }

  /** The texts are longer than the parser's buffer, so every kind of place meets its end. */
  @Property(seed = "1", tries = 150)
  void wellFormedTextIsParsedAsAnotherLibraryParsesIt(@ForAll Random random) throws IOException {
    Dice dice = new Dice(random);
    StringBuilder text = new StringBuilder();
    while (text.length() < 100_000) {
      List<String> cells =
          dice.some(
              1,
              4,
              () ->
                  dice.oneIn(2)
                      ? '"' + dice.text(dice.oneIn(5000) ? 50_000 : 4).replace("\"", "\"\"") + '"'
                      : dice.pick("", "a", "5\" nail", " b "));
      text.append(String.join(",", cells)).append(dice.pick("\n", "\r\n", "\r"));
    }
    text.append(dice.pick("", "x", "\"\""));

    List<String> expected =
        CsvReader.builder()
            .skipEmptyLines(false)
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .ofCsvRecord(text.toString())
            .stream()
            .map(record -> record.getStartingLineNumber() + " " + record.getFields())
            .toList();

    assertThat(parse(text.toString())).isEqualTo(expected);
  }

  @Test
  void aBrokenQuoteCostsOnlyTheLinesUpToItsOwn() throws IOException {
    assertThat(parse("\"a\nb\",\"cut\n1,\"x\"\n2,\"open\n3,y"))
        .containsExactly("2 TEXT_AFTER_QUOTE", "3 [1, x]", "4 UNCLOSED_QUOTE", "5 [3, y]");
  }
}
