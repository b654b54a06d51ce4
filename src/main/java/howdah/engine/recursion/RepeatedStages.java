package howdah.engine.recursion;

import static java.util.Objects.requireNonNull;

import howdah.engine.hash.HeldTable;
import howdah.engine.pass.Count;
import howdah.engine.pass.Feed;
import howdah.engine.pass.ReduceStep;
import howdah.engine.pass.Schedule;
import howdah.engine.pass.Shuffle;
import howdah.engine.pass.Stage;
import howdah.engine.pass.Task;
import howdah.engine.spill.BatchStore;
import howdah.engine.vector.BatchBuilder;
import howdah.engine.vector.BatchSink;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Runs some stages on this thread again and again, each time with other rows as their table 0. What
 * does not depend on those is computed once, so a join's index of a fixed table serves every run.
 */
final class RepeatedStages implements Task {
  private final Task task;
  private final Schedule schedule;
  private final Map<Integer, BatchStore> tables = new HashMap<>();
  private final Map<Integer, HeldTable> heldTables = new HashMap<>();
  private final Map<String, HeldTable> heldByName = new HashMap<>();

  /** The tables that depend on table 0. */
  private final Set<Integer> changing = new HashSet<>(Collections.singleton(0));

  RepeatedStages(List<Stage> stages, int inputs, Task task) {
    this.task = task;
    schedule = new Schedule(stages, inputs, memory());
    IntStream.range(0, inputs).forEach(this::input);
    for (int i = 0; i < stages.size(); i++) {
      if (stages.get(i).feeds().stream().anyMatch(feed -> changing.contains(feed.table()))) {
        changing.add(inputs + i);
      }
    }
  }

  /** Where an input's rows go. Table 0 is empty again after each run. */
  BatchStore input(int table) {
    return tables.computeIfAbsent(table, any -> newStore());
  }

  private BatchStore newStore() {
    return new BatchStore(task, memory(), 0);
  }

  void run(BatchSink out) throws IOException {
    Schedule.Next next = schedule.next(sizes());
    for (; next.table != schedule.result(); next = schedule.next(sizes())) {
      BatchStore output = newStore();
      run(next.stage, output);
      tables.put(next.table, output);
    }
    run(next.stage, out);
    for (int table : changing) {
      drop(table);
    }
  }

  private Map<Integer, Long> sizes() throws IOException {
    Map<Integer, Long> sizes = new HashMap<>();
    for (Map.Entry<Integer, BatchStore> table : tables.entrySet()) {
      table.getValue().finish();
      sizes.put(
          table.getKey(), HeldTable.footprint(table.getValue().bytes(), table.getValue().rows()));
    }
    return sizes;
  }

  private void run(Stage stage, BatchSink out) throws IOException {
    Map<Integer, BatchStore> streams = new TreeMap<>();
    Shuffle shuffle =
        (stream, batch) ->
            (stage.pass().mapOnly() ? out : streams.computeIfAbsent(stream, any -> newStore()))
                .accept(batch);
    int split = 0;
    for (Feed feed : stage.feeds()) {
      if (feed.heldAs() != null) {
        heldByName.put(feed.heldAs(), hold(feed.table()));
      } else {
        BatchSink mapper = stage.map(feed, split++, this, shuffle);
        input(feed.table()).copyTo(mapper);
        mapper.finish();
      }
    }
    if (!stage.pass().mapOnly()) {
      ReduceStep reducer = stage.reduce(this, out);
      for (Map.Entry<Integer, BatchStore> stream : streams.entrySet()) {
        stream.getValue().drainTo(batch -> reducer.accept(stream.getKey(), batch));
      }
      reducer.finish();
    }
  }

  private HeldTable hold(int table) throws IOException {
    if (!heldTables.containsKey(table)) {
      BatchBuilder rows = new BatchBuilder();
      input(table).copyTo(rows::append);
      heldTables.put(table, new HeldTable(rows.build()));
    }
    return requireNonNull(heldTables.get(table));
  }

  private void drop(int table) throws IOException {
    heldTables.remove(table);
    BatchStore rows = tables.remove(table);
    if (rows != null) {
      rows.delete();
    }
  }

  void delete() throws IOException {
    for (int table : new ArrayList<>(tables.keySet())) {
      drop(table);
    }
  }

  @Override
  public HeldTable held(String name) {
    return requireNonNull(heldByName.get(name));
  }

  /** A job's counts are of its own tables, and not of each round's. */
  @Override
  public void count(Count count, long amount) {
    showLife();
  }

  /** The rest is for the round's own rows. */
  @Override
  public long memory() {
    return task.memory() / 2;
  }

  @Override
  public void suspect(String cause, long weight) {
    task.suspect(cause, weight);
  }

  @Override
  public int rowLimit() {
    return task.rowLimit();
  }

  @Override
  public boolean borrow(long bytes) {
    return task.borrow(bytes);
  }

  @Override
  public void giveBack(long bytes) {
    task.giveBack(bytes);
  }

  @Override
  public File newFile() throws IOException {
    return task.newFile();
  }

  @Override
  public void spilled(long bytes) {
    task.spilled(bytes);
  }

  @Override
  public void showLife() {
    task.showLife();
  }
}
