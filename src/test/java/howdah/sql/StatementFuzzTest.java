package howdah.sql;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.engine.expression.InvalidValueException;
import howdah.engine.pass.Stage;
import howdah.engine.value.TooMuchDataException;
import howdah.error.HowdahException;
import howdah.jobtype.plan.Input;
import howdah.oracle.RandomStatement;
import howdah.oracle.RandomTables;
import howdah.task.InProcess;
import howdah.testing.Client;
import howdah.testing.Dice;
import howdah.testing.Plans;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.statistics.Statistics;
import org.apache.commons.lang3.exception.ExceptionUtils;

class StatementFuzzTest {
  private static final List<String> STRAYS =
      List.of(
          "(",
          ")",
          ",",
          "*",
          ".",
          ":v",
          "null",
          "1",
          "'a'",
          "as",
          "not",
          "over",
          "()",
          "distinct",
          "select",
          "lateral",
          "k",
          "t1.*",
          "using (k)",
          "natural",
          "group by 1",
          "order by 1",
          "limit 0",
          "count(*)",
          "rank() over ()",
          "(select k)",
          "(values (1))",
          "::text",
          "unnest",
          "rollup",
          "interval '1 month'",
          "qualify",
          "semi");

  /** A valid statement with a few of its words dropped, swapped or replaced. */
  @Property(seed = "1", tries = 3000, shrinking = ShrinkingMode.OFF)
  void aGarbledStatementIsRefusedWithItsPlaceOrPlannedIntoSomethingThatRuns(@ForAll Random random)
      throws IOException, InterruptedException {
    Dice dice = new Dice(random);
    List<String> words =
        Stream.generate(() -> new RandomStatement(dice).text)
            .filter(text -> text.length() < 700)
            .map(text -> new ArrayList<>(List.of(text.split(" +|(?=[(),])|(?<=[()])"))))
            .findFirst()
            .orElseThrow();
    for (int changes = dice.oneIn(4) ? 2 : 1; changes > 0; changes--) {
      int at = dice.below(words.size());
      switch (dice.below(4)) {
        case 0 -> words.set(at, "");
        case 1 -> words.add(at, dice.pick(STRAYS));
        case 2 -> words.set(at, dice.pick(STRAYS));
        default -> words.set(at, dice.pick(words));
      }
    }
    String query = String.join(" ", words);
    ObjectNode params =
        Client.parse("{tables: {a: 'a', b: 'b', c: 'c'}, values: {v: 1}}").deepCopy();
    // Refusing every text would pass the rest of this test.
    Statistics.coverage(share -> share.check("planned").percentage(percent -> percent >= 4));

    try {
      List<Input> inputs = Collections.nCopies(3, new Input("ds_1", RandomTables.COLUMNS));
      List<Stage> stages = Plans.of("sql", params.put("query", query), inputs).stages();
      Statistics.collect("planned");
      try (InProcess engine = new InProcess(any -> RandomTables.COLUMNS)) {
        engine.inOneProcess(
            stages,
            Collections.nCopies(3, "1\t2\t0.5\ta\t2024-01-31\n\\N\t\\N\t\\N\t\\N\t\\N\n"),
            100,
            1 << 20);
      }
    } catch (HowdahException refusal) {
      assertThat(refusal.getMessage()).as(query).startsWith("params.query: at line 1, column ");
      Statistics.collect("refused");
    } catch (IOException | RuntimeException failure) {
      assertThat(ExceptionUtils.getRootCause(failure))
          .as(query)
          .isInstanceOfAny(InvalidValueException.class, TooMuchDataException.class);
    }
  }
}
