package howdah.jobtype;

import static org.assertj.core.api.Assertions.assertThat;

import howdah.engine.pass.Count;
import howdah.engine.value.Type;
import howdah.jobtype.plan.Input;
import howdah.jobtype.plan.Plan;
import howdah.storage.Column;
import howdah.task.InProcess;
import howdah.testing.Client;
import howdah.testing.Plans;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A join's counts are of the job as it was written, whichever way the planner runs it. */
class JoinCountsTest {
  private static final List<String> TABLES =
      List.of("1\t10\n2\t20\n2\t21\n3\t30\n\\N\t40\n", "1\t5\n2\t6\n2\t7\n9\t8\n");

  private static Input input(String second, long rows) {
    return new Input(
        "ds_", List.of(Column.of("k", Type.INTEGER), Column.of(second, Type.INTEGER)), rows);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      on: ['k']                                | 5 0 2
      on: ['k'], where: 'a <> 20 and b <> 5'   | 2 3 2
      on: ['k'], where: 'b > 5', kind: 'left'  | 4 3 2
      on: ['k'], where: 'a > 30', kind: 'anti' | 1 1 2
      on: ['k', '6 = b']                       | 2 0 3
      """)
  void writtenFilteredAndUnmatched(String params, String expected)
      throws IOException, InterruptedException {
    long many = 1L << 30;
    for (List<Long> sizes : List.of(List.of(5L, 4L), List.of(many, 4L), List.of(5L, many))) {
      Plan.OfStages plan =
          Plans.of(
              "join",
              Client.parse("{with: 'ds_', " + params + "}"),
              List.of(input("a", sizes.get(0)), input("b", sizes.get(1))));
      try (InProcess engine = new InProcess(any -> input("a", 0).columns())) {
        int written = engine.inOneProcess(plan.stages(), TABLES, 1 << 20, 1 << 20).size();

        assertThat(
                written + " " + engine.count(Count.FILTERED) + " " + engine.count(Count.UNMATCHED))
            .as("%s", plan.descriptions())
            .isEqualTo(expected);
      }
    }
  }
}
