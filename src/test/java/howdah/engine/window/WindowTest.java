package howdah.engine.window;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.engine.pass.Stage;
import howdah.engine.pass.Step;
import howdah.engine.value.Type;
import howdah.engine.vector.Batch;
import howdah.engine.vector.BatchSink;
import howdah.engine.vector.Longs;
import howdah.jobtype.plan.Input;
import howdah.storage.Column;
import howdah.testing.Cells;
import howdah.testing.Client;
import howdah.testing.Plans;
import howdah.testing.TestTask;
import java.io.IOException;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What windows hold. The oracle holds their values to PostgreSQL's. */
class WindowTest {
  private static final int ROWS = 3000;
  private static final int MEMORY = 24 << 10;

  private String lastRow = "";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          sum(n) over (order by n)                                                  | false | 4498500
          rank() over (order by n) + lag(n, 3) over (order by n)                    | false | 5996
          min(n) over (order by n rows between 5 preceding and 5 following)         | false | 2994
          min(n) over (order by n) + first_value(n + 1) over (order by n)           | false | 1
          avg(n) over (order by n range between 10 preceding and 10 following)      | false | 2994
          sum(n) over ()                                                            | true  | 4498500
          lag(n, 2500) over (order by n)                                            | true  | 499
          min(n) over (order by n rows between current row and unbounded following) | true  | 2999
          """)
  void aPartitionIsHeldOnlyIfTheFrameNeedsItAndThenOnDisk(
      String function, boolean spills, String last) throws IOException {
    ObjectNode params =
        Client.JSON.createObjectNode().put("query", "select " + function + " from input");
    Input numbers = new Input("ds_1", List.of(Column.of("n", Type.INTEGER)));
    Stage stage = Plans.of("sql", params, List.of(numbers)).stages().get(0);
    TestTask task = new TestTask(MEMORY);
    WindowPass pass = (WindowPass) stage.pass();
    BatchSink out = batch -> lastRow = Cells.of(batch).get(batch.size - 1).get(0);
    // The rows are in order already, so they can go straight to the sweep.
    BatchSink sweep = new Sweep(pass, task, MEMORY, Step.chain(stage.after(), out, task));
    BatchSink mapper =
        stage.map(stage.feeds().get(0), 0, task, (stream, batch) -> sweep.accept(batch));
    for (int n = 0; n < ROWS; n += 50) {
      mapper.accept(Batch.of(50, Longs.of(LongStream.range(n, n + 50).toArray())));
    }
    sweep.finish();

    assertThat(lastRow).isEqualTo(last);
    assertThat(task.mostOnDisk > 0).isEqualTo(spills);
    assertThat(task.onDisk).isZero();
  }
}
