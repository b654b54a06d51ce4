package howdah.read;

import static org.assertj.core.api.Assertions.assertThat;

import howdah.storage.Column;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Whoever always takes the first remedy gets what the author meant. In the cases, ¶ ends a line.
 */
class FirstRemedyTest {
  private static Dialogue upload(String file, String... options) {
    String format = file.matches("[\\[{].*") ? "format=json" : "format=csv";
    return Dialogue.start(
        file.replace('¶', '\n').replace('␁', '\u0001'), ArrayUtils.insert(0, options, format));
  }

  private static String describe(Read read) {
    return String.join("|", Column.names(read.conversion().columns())) + ": " + read.table();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
      item, qty¶¶tea,1¶jam,2 => item|qty: tea|1 / jam|2
      name, city¶¶Ann,Oslo¶Bob,Rome => name|city: Ann|Oslo / Bob|Rome
      Kunde,Ort¶Ann,Oslo¶Bob,Rome => Kunde|Ort: Ann|Oslo / Bob|Rome
      pair,n¶BTC/EUR,1¶BTC2L/EUR,2¶BTC/EUR,3 => pair|n: BTC/EUR|1 / BTC2L/EUR|2 / BTC/EUR|3
      h,n¶0x1429**7f,1¶0xd854**c1,2¶0x07f3**b3,3 => h|n: 0x1429**7f|1 / 0xd854**c1|2 / 0x07f3**b3|3
      firm,n¶Shell,5¶BP,2¶Total,3¶Esso,4 => firm|n: Shell|5 / BP|2 / Total|3 / Esso|4
      k,n¶a,1¶b,2¶Total of 2020 to 2023 (Note 1),3¶¶Notes to Table 1:,¶Note 1: Only trees with a grant., => k|n: a|1 / b|2
      Site:,North,¶Place:,Bay,¶A:,1,¶B:,2,¶C:,3,¶D:,4,¶¶day,hour,flow¶1,0,5¶1,1,6¶1,2,7¶1,3,7¶1,4,7¶1,5,7¶1,6,7¶1,7,7¶1,8,7 => day|hour|flow: 1|0|5 / 1|1|6 / 1|2|7 / 1|3|7 / 1|4|7 / 1|5|7 / 1|6|7 / 1|7|7 / 1|8|7
      id,s¶1,""¶2,¶3,x => id|s: 1| / 2|null / 3|x
      id,s¶1,""¶3,x => id|s: 1|null / 3|x
      1␁Ann¶2␁\\N¶3␁Bo => c1|c2: 1|Ann / 2|null / 3|Bo
      {"page":1,"items":[{"n":1},{"n":2}],"tags":["a"]} => n: 1 / 2
      {"type":"All","features":[{"id":1},¶{"id":2}],¶"next":null} => id: 1 / 2
      {"id":1,"items":[{"n":1}]}¶{"id":2,"items":[]} => id|items: 1|[{"n":1}] / 2|[]
      {"a":{"x":1}¶,"b":2} => a.x|b: 1|2
      area,m,f¶N,10,21¶S,25,33¶E,7,48¶W,1,2¶¶Notes,,¶1,Figures may be revised.,¶2,Excludes the forces., => area|m|f: N|10|21 / S|25|33 / E|7|48 / W|1|2
      area,m¶N,10¶S,25¶E,7¶¶Source:,A survey¶Updated:,2024-01-02 => area|m: N|10 / S|25 / E|7
      k,a,b¶x,1,1¶y,2,2¶z,3,3 => k|a|b: x|1|1 / y|2|2 / z|3|3
      name,ver¶a,1.9¶b,1.10 => name|ver: a|1.9 / b|1.10
      """)
  void nothingIsAsked(String file, String meant) {
    Dialogue dialogue = upload(file);

    assertThat(dialogue.question()).isNull();
    assertThat(describe(dialogue.read())).isEqualTo(meant);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
      Ann,Oslo¶Bob,Rome => c1|c2: Ann|Oslo / Bob|Rome
      pear¶plum¶fig => c1: pear / plum / fig
      k,beds¶a,1¶b,Studio¶c,3 => k|beds: a|1 / b|Studio / c|3
      k,n¶a,1¶b,not given¶c,[x]¶d,4 => k|n: a|1 / b|null / c|null / d|4
      k,post¶a,1010¶b,WA1 1DP¶c,68306 => k|post: a|1010 / b|WA1 1DP / c|68306
      Start,Score¶Start Date,Your score¶{a},{b}¶2024-01-02,4¶2024-01-03,5 => Start|Score: 2024-01-02|4 / 2024-01-03|5
      code,area,trees¶Notes,(Note 5),(Note 2)¶E1,North,10¶E2,South,25 => code|area|trees: E1|North|10 / E2|South|25
      shop,sales,¶,q1,q2¶a,1,2¶b,5,6 => shop|q1|q2: a|1|2 / b|5|6
      ,2023,,2024,¶shop,q1,q2,q1,q2¶a,1,2,3,4¶b,5,6,7,9 => shop|2023 q1|2023 q2|2024 q1|2024 q2: a|1|2|3|4 / b|5|6|7|9
      shop,item,n¶N,a,1¶N,b,2¶N,Total,3¶S,a,4¶S,b,9¶S,Total,13¶Total,,16 => shop|item|n: N|a|1 / N|b|2 / S|a|4 / S|b|9
      item,n¶Total,3¶a,1¶b,2¶Total,13¶c,4¶d,9 => item|n: a|1 / b|2 / c|4 / d|9
      k,n¶a,1¶b,2¶c,4¶Total of all the trees that were planted from April 2020 to March 2023,7 => k|n: a|1 / b|2 / c|4
      goods,remark,size¶Tea,slow,big¶Jam,fast,big¶¶kind,speed,cost¶Jam,slow,4¶Ink,fast,5¶Oil,fast,6 => kind|speed|cost: Jam|slow|4 / Ink|fast|5 / Oil|fast|6
      name,qty¶tea,1¶jam,2¶ink,3¶¶Source: survey¶shop,staff¶A,4¶B,5 => name|qty: tea|1 / jam|2 / ink|3
      t,n¶2024-01-01 23:30-05:00,1¶2024-01-02 10:30+01:00,2 => t|n: 2024-01-02T04:30:00|1 / 2024-01-02T09:30:00|2
      {"a":[{"n":1}],"d":{"b c":[{"n":2},{"n":3}]}} => n: 2 / 3
      [{"page":1},[{"n":1},{"n":2}]] => n: 1 / 2
      {"columns":[{"name":"n"}],"rows":[[1],[2]]} => columns|rows: [{"name":"n"}]|[[1],[2]]
      area,out,,in,¶,2022,2023,2022,2023¶N,10,21,11,24¶S,25,33,26,36 => area|out 2022|out 2023|in 2022|in 2023: N|10|21|11|24 / S|25|33|26|36
      area,2022,,2023,¶,m,f,m,f¶N,10,21,11,24¶S,25,33,26,36 => area|2022 m|2022 f|2023 m|2023 f: N|10|21|11|24 / S|25|33|26|36
      state,rural,urban¶(1),(2),(3)¶N,10,21¶S,25,33 => state|rural|urban: N|10|21 / S|25|33
      Men¶area,in,out¶N,10,21¶S,4,5¶E,6,8¶¶Women¶area,in,out¶N,12,26¶S,7,9 => area|in|out: N|10|21 / S|4|5 / E|6|8
      area,m,f¶England,55,154¶N,10,21¶S,25,33¶E,7,48¶W,13,52 => area|m|f: N|10|21 / S|25|33 / E|7|48 / W|13|52
      area,m,f¶N,10,21¶S,25,33¶E,7,48¶W,13,52¶England,55,154 => area|m|f: N|10|21 / S|25|33 / E|7|48 / W|13|52
      to,day,paid¶Ann,2024-01-02,12¶Bob,2024-01-03,40¶Total Fitness,2024-01-04,35 => to|day|paid: Ann|2024-01-02|12 / Bob|2024-01-03|40 / Total Fitness|2024-01-04|35
      id,street,land¶1,Elm,UK¶2,Oak,UK¶3,Alta, 67,BR¶4,2, Haute,FR¶5,Ash,UK => id|street|land: 1|Elm|UK / 2|Oak|UK / 5|Ash|UK
      id,street,land,fax¶1,Elm,UK,¶2,Alta, Centro,BR,¶3,Oak,UK,x5 => id|street|land|fax: 1|Elm|UK|null / 3|Oak|UK|x5
      "mpg","cyl"¶"Mazda",21,6¶"Datsun",22.8,4¶"Hornet",21.4,6 => row|mpg|cyl: Mazda|21|6 / Datsun|22.8|4 / Hornet|21.4|6
      [{"v":"98,000","d":"12/25/2019","z":"02134"},{"v":"$1,200,000","d":"N/A","z":"77"}] => v|d|z: 98000|2019-12-25|02134 / 1200000|null|77
      [{"v":"1.234,5"},{"v":7},{"v":"ND"}] => v: 1234.5 / 7 / null
      """)
  void itIsAskedAboutAndTheFirstRemedyIsRight(String file, String meant) {
    Dialogue dialogue = upload(file);

    assertThat(dialogue.asks()).isTrue();
    dialogue.assertEveryRemedyWorks();
    assertThat(describe(dialogue.byFirstRemedies().read()))
        .as(dialogue.question())
        .isEqualTo(meant);
  }

  @Test
  void anEmptyPageAndABlankFileAreNoDoubt() throws IOException {
    List<byte[]> pages =
        Stream.of("{\"orders\":[{\"n\":1},{\"n\":2}]}", "{\"orders\":[]}", "\n")
            .map(page -> page.getBytes(StandardCharsets.UTF_8))
            .toList();

    assertThat(Read.files(pages, "format=json").table()).isEqualTo("1 / 2");
  }

  @Test
  void aSecondLineThatIsNotJsonCanBeSkipped() {
    assertThat(upload("{\"a\":1}¶WARN retrying¶{\"a\":2}¶", "onBadRow=skip").read().table())
        .isEqualTo("1 / 2");
  }

  @Test
  void aRemedyThatShiftsCellsComesLastAndSaysSo() {
    Dialogue dialogue =
        upload("id,street,country¶1,Elm Road,UK¶2,Rua Alta,67,Brazil¶3,Oak Lane,UK¶4,Ash Way,UK");

    assertThat(dialogue.remedies().get(0).parameters()).containsExactly("onBadRow=skip");
    assertThat(dialogue.question())
        .contains("needs quotes", "loses their other cells", "under the wrong names");
  }

  @Test
  void doubtsWithOneAnswerAreOneQuestionThatSparesOtherColumns() {
    assertThat(upload("k,a,b¶x,..,2¶y,3,..¶z,5,6").remedies().get(0).parameters())
        .containsExactly("nullValue=..");
    assertThat(upload("k,a,b¶x,..,2¶..,3,..¶z,5,6").remedies().get(0).parameters())
        .containsExactly("nullValue=a:..", "nullValue=b:..");
  }

  @Test
  void aVeryWideTableDoesNotRepeatItsNamesInEveryRemedy() {
    String header =
        String.join(",", IntStream.range(0, 1000).mapToObj(i -> "weight".repeat(15) + i).toList());

    assertThat(upload(header + "¶" + "1 kg,".repeat(999) + "1 kg").remedies().get(0).parameters())
        .hasSize(1);
  }

  @Test
  void columnsWithOppositeMarksLeadInNoCircle() {
    assertThat(upload("a;b;c¶1.5;1,5;1.234¶1.234;1,234;2.345").byFirstRemedies().asks()).isFalse();
  }

  @ParameterizedTest
  @CsvSource({"string, 1| / 2|x", "null, 1|null / 2|x"})
  void quotedEmptySaysWhatAPairOfQuotesIs(String meaning, String rows) {
    assertThat(upload("id,s¶1,\"\"¶2,x", "quotedEmpty=" + meaning).read().table()).isEqualTo(rows);
  }
}
