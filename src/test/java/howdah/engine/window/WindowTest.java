package howdah.engine.window;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.engine.pass.MapStep;
import howdah.engine.pass.ReduceStep;
import howdah.engine.pass.Stage;
import howdah.engine.pass.Task;
import howdah.engine.row.Row;
import howdah.engine.value.Type;
import howdah.jobtype.plan.Input;
import howdah.storage.Column;
import howdah.testing.Client;
import howdah.testing.IdleTask;
import howdah.testing.Plans;
import java.io.File;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What windows hold. The oracle holds their values to PostgreSQL's. */
class WindowTest {
  private static final int ROWS = 3000;
  private static final int MEMORY = 8 << 10;

  @TempDir private File folder;
  private long spilled;
  private long mostSpilled;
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
    Task task = new Disk();
    ReduceStep reducer =
        stage.reduce(task, row -> lastRow = new String(row.toArray(), UTF_8).strip());
    // The rows are in order already, so each record can go straight to the reducer.
    MapStep mapper =
        stage.map(
            stage.feeds().get(0),
            0,
            task,
            (key, none) -> reducer.accept(key.array(), key.length(), none.array(), 0));

    for (int n = 0; n < ROWS; n++) {
      mapper.accept(new Row().parse((n + "\n").getBytes(UTF_8), 0));
    }
    reducer.finish();

    assertThat(lastRow).isEqualTo(last);
    assertThat(mostSpilled > 0).isEqualTo(spills);
    assertThat(folder).isEmptyDirectory();
  }

  private final class Disk extends IdleTask {
    @Override
    public long memory() {
      return MEMORY;
    }

    @Override
    public File newFile() throws IOException {
      return File.createTempFile("spill", "", folder);
    }

    @Override
    public void spilled(long bytes) {
      spilled += bytes;
      mostSpilled = Math.max(mostSpilled, spilled);
    }
  }
}
