package howdah.read;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import howdah.error.HowdahException;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How JSON objects become rows. The tests write their JSON with single quotes. */
class JsonTest {
  private static Read read(String json, String... options) {
    return Read.csv(json.replace('\'', '"'), ArrayUtils.insert(0, options, "format=json"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '`',
      textBlock =
          """
          {'a':1}⏎⏎{'b':true,'a':2.50}                      ¦ a:decimal b:boolean ¦ 1|null / 2.5|true
          [{'a':1},⏎ {'a':9007199254740993}]                ¦ a:integer           ¦ 1 / 9007199254740993
          {⏎ 'a': 1e2⏎}⏎{⏎ 'a': -0⏎}                        ¦ a:decimal           ¦ 100 / 0
          {'u':null}⏎{'u':{'id':'007','at':{'x':1}}}        ¦ u.id:string u.at.x:integer ¦ null|null / 007|1
          {'a':[1.10,{'b':null},'x']}⏎{'a':[]}              ¦ a:string            ¦ [1.10,{"b":null},"x"] / []
          {'a':'12','b':'1/2/2024','c':'true'}              ¦ a:string b:string? c:string ¦ 12|1/2/2024|true
          {'a':'2024-01-31'}⏎{'a':'2024-01-31 09:05:00.50'} ¦ a:timestamp         ¦ 2024-01-31T00:00:00 / 2024-01-31T09:05:00.5
          {'a':'2024-01-31T00:30:00+01:00','b':'09:05:00'}  ¦ a:timestamptz b:time ¦ 2024-01-30T23:30:00|09:05:00
          {'a':1}{'a':2}                                    ¦ a:integer           ¦ 1 / 2
          {'a':1}⏎{'a':2}{'a':3}                            ¦ a:integer           ¦ 1 / 2 / 3
          {'a':'2024-02-30'}                                ¦ a:string?           ¦ 2024-02-30
          {'Id':1,'id':2,'':3}                              ¦ Id:integer id_2:integer c3:integer ¦ 1|2|3
          {'a':NaN}⏎{'a':1}⏎{}                              ¦ a:integer           ¦ null / 1 / null
          {'a':1}⏎{'a':Infinity}                            ¦ a:string?           ¦ 1 / Infinity
          {'a':1}⏎{'a':1e999999999}                         ¦ a:string?           ¦ 1 / 1e999999999
          {'a':true}⏎{'a':'maybe'}                          ¦ a:string            ¦ true / maybe
          {'a':'e\\u0301','b':''}                           ¦ a:string b:string   ¦ é|
          """)
  void valuesKeepTheirTypes(String json, String schema, String rows) {
    Read read = read(json.replace('⏎', '\n'));

    assertThat(read.schema()).isEqualTo(schema);
    assertThat(read.table()).isEqualTo(rows);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '`',
      textBlock =
          """
          {'n':1}⏎{'n':⏎{'n':3}     ¦ line 2: this is not JSON
          {'n':1}⏎{'n':2} x         ¦ line 2: this is not JSON
          [{'n':1},⏎{'n':2}         ¦ line 2: this is not JSON
          [{'n':1},⏎[2]]            ¦ line 2: '[' stands where
          {'n':1}⏎{'n':1,'n':2}     ¦ line 2: the object has two values for 'n'
          {'a.b':1,'a':{'b':2}}     ¦ two values for 'a.b'
          {'n':'a\\u0000b'}         ¦ 'n' has a NUL
          {'n':'\\ud800'}           ¦ half of a surrogate pair
          []                        ¦ is empty
          """)
  void aRefusalNamesItsLineAndCause(String json, String mention) {
    assertThatThrownBy(() -> read(json.replace('⏎', '\n')))
        .isInstanceOf(HowdahException.class)
        .hasMessageContaining(mention);
  }

  @Test
  void deepWideAndEndlessJsonAreRefusedAtTheirLimits() {
    assertThatThrownBy(() -> read("{'a':".repeat(100_000)))
        .hasMessageContaining("limit of 100 levels");
    assertThatThrownBy(() -> read("[{'a':" + "[".repeat(100_000)))
        .hasMessageContaining("limit of 100 levels");
    assertThatThrownBy(
            () ->
                read(
                    IntStream.range(0, 3000)
                        .mapToObj(i -> "{'k" + i + "':1}")
                        .collect(joining("\n"))))
        .hasMessageContaining("limit of 2000 columns");
    assertThatThrownBy(() -> read("[{'a':1},\n{'a':'" + "x".repeat(2 << 20)))
        .hasMessageContainingAll("line 2", "limit of 1 MiB");
  }

  @Test
  void anObjectWithTooManyKeysForColumnsIsOneColumnAndAnyCanBeMadeSo() {
    String json =
        IntStream.range(0, 2500)
            .mapToObj(i -> "{'id':{'n':1},'words':{'w%d':{'count':1}}}".formatted(i))
            .collect(joining("\n"));

    assertThat(read(json).schema()).isEqualTo("id.n:integer words:string");
    assertThat(read(json, "type=ID:string").rows().get(7))
        .containsExactly("{\"n\":1}", "{\"w7\":{\"count\":1}}");
  }

  @Test
  void rowsNamesTheArrayAndIsShownWhenItIsWorkedOut() {
    String page = "{'meta':{'n':9},'items':[{'n':1},{'n':2}]}";

    assertThat(read(page).conversion().readings().get(0).rows()).isEqualTo("$.items");
    assertThat(read(page, "rows=$").schema()).isEqualTo("meta.n:integer items:string");
    assertThat(read(page + "\n" + page, "rows=$.items").table()).isEqualTo("1 / 2 / 1 / 2");
    assertThatThrownBy(() -> read(page, "rows=$.itms"))
        .hasMessageContaining("no array at '$.itms'");
    assertThatThrownBy(() -> read(page, "rows=items")).hasMessageContaining("a path is $");
  }

  @Test
  void anObjectAroundTheRowsMayBeLongerThanARow() {
    String items = "{'n':1},".repeat(200_000) + "{'n':1}";

    assertThat(read("{'ids':[" + "1,".repeat(600_000) + "1],'items':[" + items + "]}").rows())
        .hasSize(200_001);
  }

  @Test
  void everyOptionForValuesWorksOnStrings() {
    Read read =
        read(
            "{'a':'1.234','b':'01/02/2024','c':'Jan 2024','d':'-99'}",
            "type=a:integer",
            "decimal=comma",
            "type=b:date",
            "dateOrder=mdy",
            "datePattern=c:MMM yyyy",
            "nullValue=d:-99.0");

    assertThat(read.table()).isEqualTo("1234|2024-01-02|2024-01-01|null");
  }

  @Test
  void aKeyThatComesLateIsAColumnOfEveryRow() {
    Read read = read("{'a':1}\n".repeat(5000) + "{'a':1.5,'late':'x'}");

    assertThat(read.schema()).isEqualTo("a:decimal late:string");
    assertThat(read.rows().get(0)).containsExactly("1", null);
    assertThat(read.conversion().nullCounts()).containsExactly(0L, 5000L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"'N/A'", "'12'", "''", "true", "[1]"})
  void everyAnswerToAColumnOfMixedTypesWorks(String stranger) {
    Dialogue dialogue =
        Dialogue.start(
            ("{'n':1}\n{'n':2}\n{'n':" + stranger + "}").replace('\'', '"'), "format=ndjson");

    assertThat(dialogue.question()).contains("line 1", "line 3");
    assertThat(dialogue.leadsTo(read -> read.schema().matches("n:(integer|decimal)"), 1)).isTrue();
    dialogue.assertEveryRemedyWorks();
  }

  @Test
  void anOptionMayNameAKeyThatComesLateButNotOneThatNeverDoes() {
    String json = "{'price':1}\n".repeat(5000) + "{'price2':'NA'}\n{'price2':2}";

    assertThat(read(json, "nullValue=price2:NA").schema())
        .isEqualTo("price:integer price2:integer");
    assertThatThrownBy(() -> read(json, "type=price3:string"))
        .hasMessageContaining("no column 'price3'");
  }

  @Test
  void badRowsAreListedWhenTheyAreSkipped() {
    Read read =
        read("{'n':'1'}\n{'n':\n{'n':'x'}\n{'n':4}\n{'n':5}", "onBadRow=skip", "type=n:integer");

    assertThat(read.table()).isEqualTo("1 / 4 / 5");
    assertThat(read.rejects()).extracting(reject -> reject.get(1)).containsExactly("2", "3");
  }
}
