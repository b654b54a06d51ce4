package howdah.run;

import howdah.engine.hash.HeldTable;
import howdah.engine.pass.Feed;
import howdah.engine.pass.Schedule;
import howdah.engine.pass.Stage;
import howdah.read.Reading;
import howdah.sql.binding.Selection;
import howdah.storage.StoredRows;
import howdah.storage.StoredTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A plan's stages, and how far they have come.
 *
 * @param outputs what earlier attempts wrote. The fingerprint of each is the name of its stage.
 */
public record Query(
    String owner,
    String label,
    String storage,
    List<Stage> stages,
    List<StoredRows> inputs,
    List<StoredTable> outputs)
    implements Workload {
  private static final long BYTES_PER_FURTHER_PART = 64 << 10;

  @Override
  public List<StoredRows> tables() {
    return Stream.<StoredRows>concat(inputs.stream(), outputs.stream()).toList();
  }

  /** Whether an earlier attempt has run some of the stages. */
  boolean isUnderWay() {
    return !outputs.isEmpty();
  }

  @Override
  public Selection remaining() {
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

  /** The stage to run next. A task may hold {@code memory} bytes of joined tables. */
  Selection next(long memory) {
    List<StoredRows> tables = tables();
    Map<Integer, Long> existing = new HashMap<>();
    stored()
        .forEach((number, position) -> existing.put(number, costOfHolding(tables.get(position))));
    Schedule schedule = new Schedule(stages, inputs.size(), memory);
    Schedule.Next next = schedule.next(existing);
    return select(new TreeMap<>(Map.of(next.table, next.stage)), next.table == schedule.result());
  }

  /**
   * The memory to hold a table for a join. Every mapper would open every part, so parts count too,
   * and a small table in very many parts is shuffled instead.
   */
  private static long costOfHolding(StoredRows table) {
    return HeldTable.footprint(table.bytesAsBatches(), table.rowCount())
        + BYTES_PER_FURTHER_PART
            * Math.max(
                0, table.segments().stream().mapToInt(segment -> segment.parts().size()).sum() - 1);
  }

  /** Maps the plan's number for each table that exists to its position in {@link #tables}. */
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
