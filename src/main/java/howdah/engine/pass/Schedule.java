package howdah.engine.pass;

import howdah.engine.hash.HeldTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Says which stage of a plan is to run next, from the sizes of the tables that exist so far. The
 * service asks before each attempt, and a process that runs many stages asks before each of them.
 *
 * <p>This is where a join is moved into memory. Its second side is made first. If that turns out to
 * be small, the join's stage never runs: it becomes a step on the way to the stage that reads it.
 * So the choice rests on real sizes, and a wrong estimate cannot fill a task's heap.
 */
public final class Schedule {
  private final List<Stage> stages;
  private final int firstOutput;
  private final long memory;
  private final int[] readers;

  /** A stage that can run, and the number of the table that it writes. */
  public static final class Next {
    public final int table;
    public final Stage stage;

    Next(int table, Stage stage) {
      this.table = table;
      this.stage = stage;
    }
  }

  /** The memory is what the tables that one stage holds may take together. */
  public Schedule(List<Stage> stages, int firstOutput, long memory) {
    this.stages = stages;
    this.firstOutput = firstOutput;
    this.memory = Math.min(memory, HeldTable.LARGEST);
    readers = new int[firstOutput + stages.size()];
    stages.forEach(stage -> stage.feeds().forEach(feed -> readers[feed.table()]++));
  }

  /** The number of the table that is the plan's result. */
  public int result() {
    return readers.length - 1;
  }

  /** How many feeds read the table. */
  public int readersOf(int table) {
    return readers[table];
  }

  /**
   * For each table that exists, the map has the memory that it would take as a {@link HeldTable}.
   */
  public Next next(Map<Integer, Long> existing) {
    int table = result();
    while (true) {
      Stage stage = new Merging(existing).stageFor(table);
      Optional<Feed> missing =
          stage.feeds().stream().filter(feed -> !existing.containsKey(feed.table())).findFirst();
      if (!missing.isPresent()) {
        return new Next(table, stage);
      }
      table = missing.get().table();
    }
  }

  /** Merges joins into one stage, for as long as their tables fit its memory. */
  private final class Merging {
    private final Map<Integer, Long> existing;
    private final List<Feed> held = new ArrayList<>();
    private long room = memory;

    Merging(Map<Integer, Long> existing) {
      this.existing = existing;
    }

    /**
     * The tables to hold come first, so that one is made before anything that depends on its size.
     */
    Stage stageFor(int table) {
      Stage stage = stages.get(table - firstOutput);
      List<Feed> feeds = new ArrayList<>();
      if (merge(Feed.of(table), feeds)) {
        stage = new Stage(stage.name(), new CopyPass(), feeds);
      } else {
        stage.feeds().forEach(feed -> add(feed, feeds));
      }
      feeds.addAll(0, held);
      return stage.fedBy(feeds);
    }

    private void add(Feed feed, List<Feed> feeds) {
      if (existing.containsKey(feed.table()) || readers[feed.table()] > 1 || !merge(feed, feeds)) {
        feeds.add(feed);
      }
    }

    /** If the feed reads a join that may be done in memory, adds the feeds that take its place. */
    private boolean merge(Feed reader, List<Feed> feeds) {
      Stage join = stages.get(reader.table() - firstOutput);
      Optional<Step> lookup = join.pass().inMemory(join.name());
      if (!lookup.isPresent()) {
        return false;
      }
      List<Feed> sides = join.feeds();
      int second = sides.get(sides.size() - 1).table();
      // A table that does not exist yet will be asked for, and then this is decided again.
      long size = existing.getOrDefault(second, 0L);
      List<Step> steps = new ArrayList<>();
      if (size <= room) {
        room -= size;
        held.add(Feed.held(second, join.name()));
        steps.add(lookup.get());
      } else if (join.pass().leftOut().isPresent()) {
        steps.add(join.pass().leftOut().get());
      } else {
        return false;
      }
      for (Feed first : sides.subList(0, sides.size() - 1)) {
        add(first.then(steps).then(join.after()).then(reader.steps()).onSide(reader.side()), feeds);
      }
      return true;
    }
  }
}
