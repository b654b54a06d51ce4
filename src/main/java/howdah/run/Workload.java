package howdah.run;

import howdah.engine.pass.CopyPass;
import howdah.engine.pass.Feed;
import howdah.engine.pass.Scan;
import howdah.engine.pass.Schedule;
import howdah.engine.pass.Stage;
import howdah.engine.shuffle.RowIndex;
import howdah.format.file.PartFormat;
import howdah.program.Program;
import howdah.program.ProgramInput;
import howdah.storage.StageInput;
import howdah.storage.StoredTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A plan, and how far it has come. An attempt takes its next stage, or all that are left.
 *
 * @param label what the work is called in YARN, where it is also the application's tag
 * @param inputs the plan's
 * @param outputs what earlier attempts wrote. The fingerprint of each is its stage's name.
 * @param storage where the attempt writes, which must be new and recorded
 * @param text files to convert, which the only stage reads in place of a table
 * @param invocation a program to run, in place of any stages
 * @param draft where the only stage writes files for a user, in place of a table
 */
public record Workload(
    String owner,
    String label,
    List<Stage> stages,
    List<StoredTable> inputs,
    List<StoredTable> outputs,
    String storage,
    @Nullable StageInput text,
    @Nullable Invocation invocation,
    @Nullable Draft draft) {
  private static final long BYTES_PER_FURTHER_PART = 64 << 10;

  /** A program, with a folder for each of the inputs. */
  public record Invocation(Program program, List<ProgramInput> inputs) {}

  /**
   * Its preparation makes the folder and gives the format. That happens outside any transaction.
   */
  public record Draft(String folder, String suffix, Supplier<PartFormat> preparation) {}

  /** One reading of a stored table, by its position among {@link #tables}. */
  record Reading(int table, Scan scan) {}

  /**
   * What one attempt runs.
   *
   * @param stages with their tables numbered as in an assignment: the readings, then their own
   * @param last whether they end the plan
   */
  record Selection(List<Stage> stages, List<Reading> readings, boolean last) {}

  public static Workload of(
      String owner,
      String label,
      List<Stage> stages,
      List<StoredTable> inputs,
      List<StoredTable> outputs,
      String storage) {
    return new Workload(owner, label, stages, inputs, outputs, storage, null, null, null);
  }

  public static Workload running(
      String owner, String label, Invocation invocation, List<StoredTable> inputs, String storage) {
    return new Workload(
        owner, label, List.of(), inputs, List.of(), storage, null, invocation, null);
  }

  public static Workload converting(String owner, String label, StageInput text, String storage) {
    List<Stage> convert = List.of(Stage.of("convert", new CopyPass()));
    return new Workload(owner, label, convert, List.of(), List.of(), storage, text, null, null);
  }

  public static Workload publishing(
      String owner, String label, StoredTable result, String storage, Draft draft) {
    List<Stage> publish = List.of(Stage.of("publish", new CopyPass()));
    return new Workload(
        owner, label, publish, List.of(result), List.of(), storage, null, null, draft);
  }

  /** Whether its tasks need the libraries of other formats than Howdah's own. */
  boolean needsFormats() {
    return text != null
        || draft != null
        || inputs.stream().anyMatch(table -> table.inPlace() != null);
  }

  List<StoredTable> tables() {
    return Stream.concat(inputs.stream(), outputs.stream()).toList();
  }

  /** All the stages that the result still depends on. */
  Selection remaining() {
    if (text != null) {
      return new Selection(stages, List.of(), true);
    }
    Map<Integer, Integer> stored = stored();
    Set<Integer> needed = new HashSet<>(Set.of(inputs.size() + stages.size() - 1));
    NavigableMap<Integer, Stage> remaining = new TreeMap<>();
    for (int table = inputs.size() + stages.size() - 1; table >= inputs.size(); table--) {
      if (needed.contains(table) && !stored.containsKey(table)) {
        Stage stage = stages.get(table - inputs.size());
        remaining.put(table, stage);
        stage.feeds().forEach(feed -> needed.add(feed.table()));
      }
    }
    return select(remaining, true);
  }

  /** The stage that is to run next, in tasks that may hold so much of other tables in memory. */
  Selection next(long memory) {
    if (text != null) {
      return remaining();
    }
    List<StoredTable> tables = tables();
    Map<Integer, Long> existing = new HashMap<>();
    stored()
        .forEach((number, position) -> existing.put(number, costOfHolding(tables.get(position))));
    Schedule schedule = new Schedule(stages, inputs.size(), memory);
    Schedule.Next next = schedule.next(existing);
    return select(new TreeMap<>(Map.of(next.table, next.stage)), next.table == schedule.result());
  }

  /** Every mapper would open every part, so a table in very many is shuffled however small. */
  private static long costOfHolding(StoredTable table) {
    return RowIndex.footprint(table.bytes(), table.rowCount())
        + BYTES_PER_FURTHER_PART * Math.max(0, table.parts().size() - 1);
  }

  /** For each of the plan's tables that exists, by its number, its position among the tables. */
  private Map<Integer, Integer> stored() {
    Map<Integer, Integer> stored = new HashMap<>();
    IntStream.range(0, inputs.size()).forEach(i -> stored.put(i, i));
    List<String> written = outputs.stream().map(StoredTable::fingerprint).toList();
    for (int i = 0; i < stages.size() - 1; i++) {
      int position = written.indexOf(stages.get(i).name());
      if (position >= 0) {
        stored.put(inputs.size() + i, inputs.size() + position);
      }
    }
    return stored;
  }

  private Selection select(NavigableMap<Integer, Stage> byTable, boolean last) {
    Map<Integer, Integer> stored = stored();
    int readingCount =
        (int)
            byTable.values().stream()
                .flatMap(stage -> stage.feeds().stream())
                .filter(feed -> stored.containsKey(feed.table()))
                .count();
    List<Reading> readings = new ArrayList<>();
    List<Stage> renumbered = new ArrayList<>();
    for (Stage stage : byTable.values()) {
      List<Feed> feeds = new ArrayList<>();
      for (Feed feed : stage.feeds()) {
        Integer position = stored.get(feed.table());
        if (position == null) {
          feeds.add(feed.from(readingCount + byTable.headMap(feed.table()).size()));
        } else {
          feeds.add(feed.from(readings.size()));
          readings.add(new Reading(position, feed.scan()));
        }
      }
      renumbered.add(stage.fedBy(feeds));
    }
    return new Selection(renumbered, readings, last);
  }
}
