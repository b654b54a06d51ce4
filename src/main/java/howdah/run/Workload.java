package howdah.run;

import howdah.mapreduce.pass.CopyPass;
import howdah.mapreduce.pass.Scan;
import howdah.mapreduce.pass.Stage;
import howdah.mapreduce.task.PartFormat;
import howdah.table.StageInput;
import howdah.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The stages of a plan that are still to run. An attempt takes the first of them, or all.
 *
 * @param label what the work is called in YARN, where it is also the application's tag
 * @param tables the plan's inputs, and then the output of each stage that is done
 * @param storage where the attempt writes, which must be new and recorded
 * @param text files to convert, which the only stage reads in place of a table
 * @param draft where the only stage writes files for a user, in place of a table
 */
public record Workload(
    String owner,
    String label,
    List<Stage> stages,
    List<Table> tables,
    String storage,
    @Nullable StageInput text,
    @Nullable Draft draft) {
  /** The format is asked for outside any transaction, just before the attempt is prepared. */
  public record Draft(String folder, String suffix, Supplier<PartFormat> format) {}

  /** One reading of a stored table, by its number in the plan. */
  record Reading(int table, Scan scan) {}

  public static Workload of(
      String owner, String label, List<Stage> stages, List<Table> tables, String storage) {
    return new Workload(owner, label, stages, tables, storage, null, null);
  }

  public static Workload converting(String owner, String label, StageInput text, String storage) {
    Stage convert = new Stage("convert", new CopyPass(), List.of(0));
    return new Workload(owner, label, List.of(convert), List.of(), storage, text, null);
  }

  public static Workload publishing(
      String owner, String label, Table result, String storage, Draft draft) {
    Stage publish = new Stage("publish", new CopyPass(), List.of(0));
    return new Workload(owner, label, List.of(publish), List.of(result), storage, null, draft);
  }

  /** Whether its tasks need the libraries of other formats than Howdah's own. */
  boolean needsFormats() {
    return text != null
        || draft != null
        || tables.stream().anyMatch(table -> table.inPlace() != null);
  }

  /** What the first stages read of the stored tables. */
  List<Reading> readings(int count) {
    List<Reading> readings = new ArrayList<>();
    for (Stage stage : stages.subList(0, count)) {
      for (int input = 0; input < stage.inputs().size(); input++) {
        if (stage.inputs().get(input) < tables.size()) {
          readings.add(new Reading(stage.inputs().get(input), stage.pass().scan(input)));
        }
      }
    }
    return readings;
  }

  /** The first stages, with their tables numbered as in an assignment that holds only them. */
  List<Stage> renumbered(int count) {
    int stored = readings(count).size();
    int nextStored = 0;
    List<Stage> renumbered = new ArrayList<>();
    for (Stage stage : stages.subList(0, count)) {
      List<Integer> inputs = new ArrayList<>();
      for (int table : stage.inputs()) {
        inputs.add(table < tables.size() ? nextStored++ : stored + table - tables.size());
      }
      renumbered.add(new Stage(stage.name(), stage.pass(), inputs));
    }
    return renumbered;
  }
}
