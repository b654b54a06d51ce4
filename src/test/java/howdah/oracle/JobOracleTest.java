package howdah.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import howdah.engine.value.Type;
import howdah.jobtype.plan.Input;
import howdah.jobtype.plan.Plan;
import howdah.read.Read;
import howdah.storage.Column;
import howdah.task.InProcess;
import howdah.testing.Dice;
import howdah.testing.Plans;
import howdah.testing.Sandbox;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/**
 * The plans of random jobs give the rows that PostgreSQL gives for the same SQL, however they are
 * split and whatever spills.
 */
class JobOracleTest {
  @Property(seed = "4", tries = 300, shrinking = ShrinkingMode.OFF)
  void everyJobAgrees(@ForAll Random random) throws IOException, InterruptedException {
    Dice dice = new Dice(random);
    JobTrial trial = JobTrial.of(dice, dice.pick(JobTrial.TYPES), 0);
    boolean joins = trial.type().equals("join");
    if (joins) {
      trial.job().params.put("with", "ds_b");
    }
    List<Read> tables =
        Stream.of(trial.a(), trial.b())
            .limit(joins ? 2 : 1)
            .map(table -> Read.csv(table.csv(), ("header=true&" + RandomJob.TYPES).split("&", -1)))
            .toList();
    // The planner is told any number of rows, so that it makes each kind of join.
    List<Input> inputs =
        tables.stream()
            .map(table -> new Input("ds_", table.conversion().columns(), 1L << dice.below(32)))
            .toList();
    Plan.OfStages plan = Plans.of(trial.type(), trial.job().params, inputs);
    List<String> stored = tables.stream().map(Read::inRowFormat).toList();
    long splitBytes = dice.oneIn(2) ? 1 << 20 : 300 + dice.below(2000);
    long memory = dice.oneIn(2) ? 1 << 20 : 200L << dice.below(5);

    try (InProcess engine = new InProcess(table -> inputs.get(table).columns())) {
      List<String> lines = engine.inOneProcess(plan.stages(), stored, splitBytes, memory);

      trial.check(
          lines.stream().map(line -> shown(line, plan.columns())).toList(), Sandbox.postgres());
      assertThat(engine.asManyTasks(plan.stages(), stored, splitBytes, memory, dice))
          .isEqualTo(lines);
    }
  }

  private static List<String> shown(String line, List<Column> columns) {
    List<String> cells = InProcess.cells(line);
    return IntStream.range(0, cells.size())
        .mapToObj(
            i ->
                cells.get(i) != null && columns.get(i).type() == Type.TIMESTAMPTZ
                    ? cells.get(i) + "Z"
                    : cells.get(i))
        .toList();
  }
}
