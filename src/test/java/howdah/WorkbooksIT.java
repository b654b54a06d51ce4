package howdah;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import howdah.testing.Client;
import howdah.testing.Dice;
import howdah.testing.DuckDb;
import howdah.testing.Packed;
import howdah.testing.Replica;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Workbooks read as Excel holds them. */
class WorkbooksIT {
  private static final String RELATION = "<Relationship Id='%s' Type='http://x/%s' Target='%s'/>";

  private final Client api = Replica.shared().client();

  private static byte[] written(Consumer<Workbook> content) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (Workbook workbook = new Workbook(bytes, "Test", "1.0")) {
      content.accept(workbook);
    }
    return bytes.toByteArray();
  }

  /** One sheet from its XML. Its styles 1 to 4 are a date, a time, a percentage and a duration. */
  private static byte[] byHand(String properties, String strings, String rows) throws IOException {
    return Packed.zip(
        "[Content_Types].xml", "<Types/>",
        "_rels/.rels", "<R>" + RELATION.formatted("a", "officeDocument", "xl/book.xml") + "</R>",
        "xl/_rels/book.xml.rels",
            "<R>"
                + RELATION.formatted("a", "worksheet", "/xl/one.xml")
                + RELATION.formatted("b", "styles", "styles.xml")
                + RELATION.formatted("c", "sharedStrings", "strings.xml")
                + "</R>",
        "xl/book.xml",
            "<workbook xmlns:r='r'><workbookPr "
                + properties
                + "/><sheet name='One' r:id='a'/></workbook>",
        "xl/styles.xml",
            "<s><numFmt numFmtId='164' formatCode='0.0&quot; days&quot;%;[Red]0'/><cellStyleXfs><xf numFmtId='14'/></cellStyleXfs>"
                + "<cellXfs><xf/><xf numFmtId='14'/><xf numFmtId='20'/><xf numFmtId='164'/><xf numFmtId='46'/></cellXfs></s>",
        "xl/strings.xml", "<sst>" + strings + "</sst>",
        "xl/one.xml", "<worksheet><sheetData>" + rows + "</sheetData></worksheet>");
  }

  private JsonNode upload(String query, byte[] workbook) {
    return api.whenRead(api.upload("name=book.xlsx" + query, workbook));
  }

  @Property(seed = "1", tries = 30, shrinking = ShrinkingMode.OFF)
  void aRandomTableSurvives(@ForAll Random random) throws IOException {
    Dice dice = new Dice(random);
    List<String> types =
        dice.some(
            1, 5, () -> dice.pick("number", "date", "timestamp", "boolean", "string", "digits"));
    List<List<String>> rows = new ArrayList<>();
    byte[] workbook =
        written(
            book -> {
              Worksheet sheet = book.newWorksheet("Data");
              sheet.value(0, 0, "row");
              IntStream.range(0, types.size())
                  .forEach(i -> sheet.value(0, i + 1, types.get(i) + "_" + i));
              for (int count = 3 + dice.below(40); rows.size() < count; ) {
                List<String> row = new ArrayList<>(List.of("" + (rows.size() + 1)));
                rows.add(row);
                sheet.value(rows.size(), 0, rows.size());
                types.forEach(
                    type ->
                        row.add(
                            dice.oneIn(6)
                                ? null
                                : put(dice, type, sheet, rows.size(), row.size())));
              }
            });

    JsonNode dataset = upload("", workbook);

    assertThat(api.preview(dataset)).isEqualTo(rows);
    // Text that looks like dates or amounts stays text, but may be unclear.
    assertThat(dataset.get("columns"))
        .filteredOn(column -> !column.get("name").asText().startsWith("digits"))
        .allMatch(column -> column.get("unclear").isNull());
  }

  /** Gives the value as Howdah should. */
  private static String put(Dice dice, String type, Worksheet sheet, int row, int column) {
    switch (type) {
      case "number" -> {
        BigDecimal number =
            BigDecimal.valueOf(
                dice.random().nextLong(-999_999_999_999L, 999_999_999_999L)
                    / (dice.oneIn(2) ? 1 : 100_000_000),
                dice.below(5));
        sheet.value(row, column, number.doubleValue());
        return Dice.plain(number);
      }
      case "date", "timestamp" -> {
        LocalDateTime moment =
            type.equals("date")
                ? dice.date().atStartOfDay()
                : dice.moment().truncatedTo(ChronoUnit.SECONDS);
        sheet.value(row, column, moment);
        sheet.style(row, column).format(type.equals("date") ? "d/m/yy" : "yyyy-mm-dd hh:mm").set();
        return DuckDb.spell(type.equals("date") ? moment.toLocalDate() : moment);
      }
      case "boolean" -> {
        boolean truth = dice.oneIn(2);
        sheet.value(row, column, truth);
        return String.valueOf(truth);
      }
      default -> {
        String text =
            type.equals("digits")
                ? dice.pick("007", "12", "1.10", "2024-01-31", "true")
                : "a" + dice.text(6).replace("\r", "");
        sheet.value(row, column, text);
        return text;
      }
    }
  }

  @Test
  void aTitleAndTotalsAreJudgedAsInCsvAndLinesAreTheSheetsRows() throws IOException {
    byte[] workbook =
        written(
            book -> {
              book.newWorksheet("Empty");
              Worksheet sheet = book.newWorksheet("Sales");
              sheet.value(0, 0, "Sales by shop,\nin euros");
              sheet.value(2, 0, "shop");
              sheet.value(2, 1, "amount");
              List<String> shops = List.of("Oslo", "Köln", "Rome", "Total");
              for (int i = 0; i < shops.size(); i++) {
                sheet.value(3 + i, 0, shops.get(i));
                sheet.value(3 + i, 1, i < 3 ? 1.234 : 3.702);
              }
            });

    JsonNode dataset = upload("", workbook);

    assertThat(api.preview(dataset).toString())
        .isEqualTo("[[Oslo, 1.234], [Köln, 1.234], [Rome, 1.234]]");
    assertThat(dataset.at("/files/0/reading/sheet").asText()).isEqualTo("Sales");
    assertThat(dataset.at("/files/0/reading/skipped").findValuesAsText("line"))
        .containsExactly("1", "7");
  }

  @Test
  void severalSheetsWithDataAreAskedAbout() throws IOException {
    byte[] workbook =
        written(
            book ->
                List.of("North", "South")
                    .forEach(name -> book.newWorksheet(name).value(0, 0, name)));

    Client.Reply asked = api.upload("name=book.xlsx", workbook);

    asked.isProblem(422, "UNREADABLE_FILE", "several sheets");
    assertThat(asked.json().get("remedies").findValuesAsText("sheet"))
        .containsExactly("North", "South");
    assertThat(api.preview(upload("&sheet=south&header=false", workbook)))
        .containsExactly(List.of("South"));
    api.upload("sheet=East", workbook)
        .isProblem(422, "UNREADABLE_FILE", "no sheet 'East'", "sheet=North");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
                         | <c s='1'><v>45322</v></c>                        | 2024-01-31
          date1904='1'   | <c s='1'><v>43860</v></c>                        | 2024-01-31
                         | <c s='1'><v>59</v></c>                           | 1900-02-28
                         | <c s='1'><v>45322.378472222219</v></c>           | 2024-01-31T09:05:00
                         | <c s='2'><v>0.37847222222222227</v></c>          | 09:05:00
                         | <c s='3'><v>9.5000000000000001E-2</v></c>        | 0.095
                         | <c s='4'><v>1.5</v></c>                          | 1.5
                         | <c><f>1+2</f><v>3</v></c>                        | 3
                         | <c t='str'><f>A1</f><v>a_x000D_b</v></c>         | a\\rb
                         | <c t='d'><v>2024-01-31T09:05:00</v></c>          | 2024-01-31T09:05:00
                         | <c t='s'><v>0</v></c>                            | 東京 都
                         | <c t='inlineStr'><is><t> 007</t></is></c>        | ` 007`
          """)
  void aCellIsWhatExcelHoldsAndNotWhatItShows(String properties, String cell, String expected)
      throws IOException {
    String strings =
        "<si><r><t>東京</t></r><r><t xml:space='preserve'> 都</t></r><rPh><t>トウキョウ</t></rPh></si>";

    JsonNode dataset =
        upload(
            "&header=false",
            byHand(properties == null ? "" : properties, strings, "<row>" + cell + "</row>"));

    assertThat(api.preview(dataset)).containsExactly(List.of(expected.replace("\\r", "\r")));
  }

  @Test
  void anErrorAmongNumbersIsAskedAboutByItsSheetAndRow() throws IOException {
    String rows =
        "<row><c><v>1</v></c></row><row><c><v>2</v></c></row><row r='9'><c t='e'><v>#DIV/0!</v></c></row>";

    assertThat(upload("&header=false", byHand("", "", rows)).at("/columns/0/unclear").asText())
        .contains("#DIV/0!", "sheet 'One', row 9");
  }

  @Test
  void aBrokenOrEnormousWorkbookIsRefusedWithTheCause() throws IOException {
    String one = "<row><c><v>1</v></c></row>";
    String entity = "<!DOCTYPE a [<!ENTITY e SYSTEM 'nowhere.txt'>]>";

    api.upload("", byHand("", "", "<row><c><f>1+2</f></c></row>"))
        .isProblem(422, "UNREADABLE_FILE", "formula with no saved value", "row 1");
    for (String rows :
        List.of(
            "<row><c><v>1</c></row>",
            "<row><c t='s'><v>5</v></c></row>",
            one + "<row r='1'/>",
            entity + one)) {
      api.upload("", byHand("", "", rows)).isProblem(422, "UNREADABLE_FILE", "damaged workbook");
    }
    api.upload("", byHand("", "", "<row><c r='XFD1'><v>1</v></c></row>"))
        .isProblem(413, "LIMIT_EXCEEDED", "2000 columns");
    api.upload("", byHand("", "", "<row><c t='str'><v>" + "a".repeat(70 << 20) + "</v></c></row>"))
        .isProblem(413, "LIMIT_EXCEEDED", "1 MiB");
    api.upload("", byHand("", "<si><t>a</t></si>".repeat(4 << 20), one))
        .isProblem(413, "LIMIT_EXCEEDED", "64 MiB");
  }
}
