package howdah.engine.expression;

import static org.assertj.core.api.Assertions.assertThat;

import howdah.testing.Dice;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsReport;

class BacktrackingTest {
  @Property(seed = "1", tries = 20_000, shrinking = ShrinkingMode.OFF)
  @StatisticsReport(StatisticsReport.StatisticsReportMode.OFF)
  void whereItAnswersItFindsWhatRe2Does(@ForAll Random random) {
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
      expected = com.google.re2j.Pattern.compile(pattern).matcher(text);
    } catch (com.google.re2j.PatternSyntaxException refused) {
      return;
    }
    Backtracking quick = Backtracking.of(pattern);

    List<String> found =
        quick == null
            ? null
            : quick.tryOn(
                text,
                match ->
                    match.find()
                        ? IntStream.rangeClosed(0, match.groupCount())
                            .mapToObj(match::group)
                            .toList()
                        : List.<String>of());

    Statistics.collect(found != null);
    Statistics.coverage(coverage -> coverage.check(true).percentage(share -> share > 40));
    if (found != null) {
      assertThat(found)
          .as("%s in %s", pattern, text)
          .isEqualTo(
              expected.find()
                  ? IntStream.rangeClosed(0, expected.groupCount())
                      .mapToObj(expected::group)
                      .toList()
                  : List.of());
    }
  }

  @Example
  void itGivesUpWhereItWouldTakeLong() {
    assertThat(Backtracking.of("a*a*a*a*b").<Boolean>tryOn("a".repeat(1000), match -> match.find()))
        .isNull();
  }
}
