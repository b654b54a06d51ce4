package howdah.engine.expression;

import static org.assertj.core.api.Assertions.assertThat;

import howdah.testing.Dice;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsReport;

class SearchTest {
  @Property(seed = "1", tries = 20_000, shrinking = ShrinkingMode.OFF)
  @StatisticsReport(StatisticsReport.StatisticsReportMode.OFF)
  void itFindsEveryMatchThatRe2Does(@ForAll Random random) {
    Dice dice = new Dice(random);
    String pattern =
        String.join(
            "",
            dice.some(
                1,
                6,
                () ->
                    dice.pick(
                        "a", "b", "a", ".", "-", "(a|ab)", "(b*)", "(", ")", "(?:", "|", "*", "+",
                        "?", "{2}", "{1,}", "^", "$", "\\$", "\\d", "\\W", "\\s", "[^a]", "[a-c-]",
                        "[\\]&]", "[\\d.]", "]", "(?i)", "\\\\")));
    String text =
        String.join(
            "",
            dice.some(
                0,
                8,
                () ->
                    dice.pick(
                        "a", "a", "b", "c", "1", "-", "$", "]", "\\", "\n", "\r", "\u000b", "é",
                        "\u2028")));
    com.google.re2j.Matcher expected;
    try {
      expected = com.google.re2j.Pattern.compile(Letters.ofAllScripts(pattern)).matcher(text);
    } catch (com.google.re2j.PatternSyntaxException refused) {
      return;
    }
    Statistics.collect(JdkPatterns.sameAs(pattern) != null);
    Statistics.coverage(coverage -> coverage.check(true).percentage(share -> share > 40));
    Search search = new Search(pattern).in(text);
    for (int from = 0;
        from <= text.length() && expected.find(from);
        from = Math.max(expected.end(), expected.start() + 1)) {
      assertThat(search.next()).as("%s in %s", pattern, text).isTrue();
      assertThat(search.start()).isEqualTo(expected.start());
      for (int group = 0; group <= expected.groupCount(); group++) {
        assertThat(search.group(group))
            .as("%s in %s", pattern, text)
            .isEqualTo(expected.group(group));
      }
    }
    assertThat(search.next()).as("%s in %s", pattern, text).isFalse();
  }

  @Example
  void re2GoesOnWhereTheJdkWouldTakeForEver() {
    Search search = new Search("a*a*a*a*a*b|c").in("c" + "a".repeat(5000) + "c");
    assertThat(Stream.generate(() -> search.next() ? search.start() : -1).limit(3))
        .containsExactly(0, 5001, -1);
  }

  @Example
  void oneSearchHasNoLimit() {
    assertThat(new Search("0".repeat(100) + "1").in("0".repeat(100_000)).next()).isFalse();
  }
}
