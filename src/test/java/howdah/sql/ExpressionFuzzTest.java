package howdah.sql;

import static howdah.jobtype.CatalogTest.STAFF;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.engine.expression.InvalidValueException;
import howdah.engine.expression.ScalarFunctions;
import howdah.engine.pass.ReduceStep;
import howdah.engine.pass.Stage;
import howdah.engine.pass.Task;
import howdah.engine.value.Type;
import howdah.engine.vector.BatchSink;
import howdah.error.HowdahException;
import howdah.storage.Column;
import howdah.testing.Cells;
import howdah.testing.Client;
import howdah.testing.Dice;
import howdah.testing.Plans;
import howdah.testing.TestTask;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.Statistics;

class ExpressionFuzzTest {
  @Property(seed = "1", tries = 60_000)
  void anyTextIsRefusedWithAMessageOrPlannedIntoSomethingThatRuns(@ForAll Random random)
      throws IOException {
    Dice dice = new Dice(random);
    String text = garble(dice, 3);
    String type = dice.pick("select", "aggregate");
    ObjectNode params =
        Client.parse(type.equals("select") ? "{}" : "{groupBy: ['dept'], measures: ['count(*)']}")
            .deepCopy();
    String field = dice.pick("where", "orderBy", type.equals("select") ? "columns" : "measures");
    params.set(field, Client.JSON.valueToTree(field.equals("where") ? text : List.of(text)));
    // Refusing every text would pass the rest of this test.
    Statistics.coverage(share -> share.check("planned").percentage(percent -> percent >= 12));
    Stage stage;
    try {
      stage = Plans.of(type, params, List.of(STAFF)).stages().get(0);
    } catch (HowdahException refusal) {
      assertThat(refusal.getMessage()).startsWith("params." + field);
      Statistics.collect("refused");
      return;
    }
    Statistics.collect("planned");

    try {
      run(stage);
    } catch (InvalidValueException failure) {
      assertThat(failure.getMessage()).as("names the value").startsWith("'");
    }
  }

  private static void run(Stage stage) throws IOException {
    Task task = new TestTask(1 << 20);
    BatchSink out = batch -> assertThat(Cells.of(batch)).hasSize(batch.size);
    ReduceStep reduce =
        stage.pass().mapOnly() ? ReduceStep.of(out, () -> {}) : stage.reduce(task, out);
    BatchSink map = stage.map(stage.feeds().get(0), 0, task, reduce::accept);
    String cells =
        "é😀 -3 0.5 2024-02-29 9kg \\N 99999999999999999999 9999-12-31T23:59:59.5 true 007 02134\n";
    Cells.feed(
        Column.types(STAFF.columns()),
        cells.replace(' ', '\t') + "\\N\t".repeat(10) + "\\N\n",
        map);
    map.finish();
    reduce.finish();
  }

  /** Mostly grammatical, with types at random and the odd stray piece. */
  private static String garble(Dice dice, int depth) {
    if (depth == 0 || dice.oneIn(3)) {
      return dice.oneIn(12)
          ? dice.text(3) + dice.pick("", "(", "*", "as", "desc", "case", "1e", ".")
          : dice.pick(
              "name",
              "dept",
              "`Pay Rate`",
              "end",
              "size",
              "blank",
              "at",
              "paid",
              "true",
              "time '24:00'",
              "'day'",
              "\"2019\"",
              "null",
              "0",
              "-1",
              "2.5",
              "99999999999",
              "'a%'",
              "''",
              "'2024-01-31'");
    }
    String form =
        dice.pick(
                "# + #",
                "# * #",
                "# / #",
                "-#",
                "(#)",
                "# = #",
                "# < #",
                "# and #",
                "not #",
                "# is null",
                "# in (#, #)",
                "# between # and #",
                "# like #",
                "# like # escape #",
                "case when # then # else # end",
                "case # when # then # end",
                "coalesce(#, #)",
                "substring(#, #, #)",
                "round(#, #)",
                "regexp_like(#, #)",
                "length(#)",
                "upper(#)",
                "dayname(#)",
                "abs(#)",
                "# - #",
                "# % #",
                "# || #",
                "# is true",
                "# ilike #",
                "# + interval '1' month",
                "# at time zone 'Asia/Tokyo'",
                "cast(# as @)",
                "try_cast(# as @)",
                "extract(epoch from #)",
                "extract(week from #)",
                "date_trunc('hour', #)",
                "date_diff('day', #, #)",
                "?(#)",
                "?(#, #)",
                "?(#, #, #)",
                "sum(#)",
                "median(#)",
                "min(#)",
                "avg(#)",
                "count(distinct #)",
                "stddev(#)",
                "sum(#) filter (where #)",
                "percentile_disc(0.5) within group (order by #)",
                "# is distinct from #",
                "(#, #) in ((#, #))",
                "#::@")
            .replace("@", dice.pick(List.of(Type.values())).spelling())
            .replace("?", dice.pick(List.copyOf(ScalarFunctions.names())));
    return Pattern.compile("#")
        .matcher(form)
        .replaceAll(hole -> Matcher.quoteReplacement(garble(dice, depth - 1)));
  }
}
