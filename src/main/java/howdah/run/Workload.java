package howdah.run;

import howdah.mapreduce.pass.Stage;
import howdah.table.Table;
import java.util.ArrayList;
import java.util.List;

/**
 * The stages of a plan that are still to run. An attempt takes the first of them, or all.
 *
 * @param label what the work is called in YARN, where it is also the application's tag
 * @param tables the plan's inputs, and then the output of each stage that is done
 * @param storage where the attempt writes, which must be new and recorded
 */
public record Workload(
    String owner, String label, List<Stage> stages, List<Table> tables, String storage) {
  /** The numbers of the stored tables that these stages read, once for each reading. */
  List<Integer> readBy(List<Stage> some) {
    return some.stream()
        .flatMap(stage -> stage.inputs().stream())
        .filter(table -> table < tables.size())
        .toList();
  }

  long bytesReadBy(List<Stage> some) {
    return readBy(some).stream().mapToLong(table -> tables.get(table).bytes()).sum();
  }

  /** The first stages, with their tables numbered as in an assignment that holds only them. */
  List<Stage> renumbered(int count) {
    int stored = readBy(stages.subList(0, count)).size();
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
