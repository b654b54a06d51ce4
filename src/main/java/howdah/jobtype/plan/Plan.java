package howdah.jobtype.plan;

import howdah.engine.pass.Stage;
import howdah.engine.row.Serialization;
import howdah.program.Program;
import howdah.sql.binding.Item;
import howdah.sql.binding.Selection;
import howdah.sql.stage.Planner;
import howdah.sql.stage.Stages;
import howdah.storage.Column;
import howdah.text.Ids;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a job does: stages over its inputs, the last of which writes the result.
 *
 * @param columns the result's
 * @param descriptions a line for each stage
 * @param program what runs in place of stages, if anything does
 */
public record Plan(
    List<Column> columns,
    List<Stage> stages,
    List<String> descriptions,
    @Nullable Program program) {
  static Plan of(Selection result, Request request) {
    Selection ordered = result.ordered();
    Stages stages =
        Planner.plan(
            ordered.relation(),
            Item.expressions(ordered.columns()),
            request.inputs().size(),
            request.symbols());
    return new Plan(
        Item.distinct(result.columns()).stream().map(Item::column).toList(),
        stages.all(),
        stages.descriptions(),
        null);
  }

  /** The same for plans that give the same result from the same inputs and job code. */
  public String fingerprint() {
    return program != null
        ? program.fingerprint()
        : Ids.hash(Column.names(columns), Serialization.toBytes(new ArrayList<>(stages)));
  }

  /** Whether it gives the same result whenever it runs. */
  public boolean isRepeatable() {
    return program == null || program.deterministic();
  }
}
