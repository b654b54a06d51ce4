package howdah.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import howdah.engine.pass.Count;
import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.format.row.RowFormat;
import howdah.format.row.TableSize;
import howdah.hadoop.Hdfs;
import howdah.settings.Settings;
import howdah.storage.Quotas;
import howdah.storage.Storages;
import howdah.storage.StoredParts;
import howdah.storage.StoredRows;
import howdah.storage.StoredTable;
import howdah.task.Assignment;
import howdah.task.SizeLimit;
import jakarta.inject.Singleton;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Takes an attempt's output as a table, but only if the attempt's own counters account for it. */
@Singleton
class Outputs {
  private final Hdfs hdfs;
  private final Storages storages;
  private final int longestRow;
  private final StoredParts storedParts;

  Outputs(Hdfs hdfs, Storages storages, Settings settings, StoredParts storedParts) {
    this.hdfs = hdfs;
    this.storages = storages;
    this.storedParts = storedParts;
    longestRow = settings.limits().longestRow();
  }

  /**
   * The attempt is lost if a row of an input went unread or any output is missing. Hadoop commits a
   * job whose task's output has vanished, with only a warning. It throws if an input was damaged.
   */
  Outcome verify(Attempt.OfStages attempt, List<StoredRows> planTables, Outcome.Finished finished) {
    Expectation expected = attempt.expected();
    checkSize(attempt);
    Map<String, Long> sizes = hdfs.call(files -> sizes(files, attempt));
    List<StoredTable.Part> parts = new ArrayList<>();
    for (int i = 0; i < expected.parts(); i++) {
      Long bytes = sizes.get(Assignment.partName(i));
      if (bytes == null) {
        return lost(finished);
      }
      parts.add(new StoredTable.Part(Attempt.OUTPUT + "/" + Assignment.partName(i), bytes));
    }
    return verify(
        expected,
        planTables,
        finished,
        tableOf(finished, attempt.storage(), expected, parts, null));
  }

  /** As for an attempt, for a quick run that has sent its rows back. */
  Outcome verifyInline(
      Expectation expected, List<StoredRows> planTables, Outcome.Finished finished, byte[] rows) {
    return verify(
        expected,
        planTables,
        finished,
        tableOf(finished, StoredTable.NO_STORAGE, expected, List.of(), new String(rows, UTF_8)));
  }

  private static Outcome lost(Outcome.Finished finished) {
    return new Outcome.Lost("its output does not match its own counters", finished.log());
  }

  private StoredTable tableOf(
      Outcome.Finished finished,
      String storage,
      Expectation expected,
      List<StoredTable.Part> parts,
      @Nullable String inline) {
    Map<String, Long> internal = finished.counters().getOrDefault(Count.INTERNAL, Map.of());
    return new StoredTable(
        storage,
        List.of(),
        expected.stage(),
        finished
            .counters()
            .getOrDefault(Count.GROUP, Map.of())
            .getOrDefault(Count.WRITTEN.name(), 0L),
        Math.min(
            internal.getOrDefault(Count.LONGEST_ROWS, Long.MAX_VALUE),
            internal.getOrDefault(Count.PARTS_WITH_LONG_ROWS, 1L) > 0
                ? longestRow
                : RowFormat.LONG_ROW),
        internal.get(Count.WRITTEN.name()),
        parts,
        // An attempt that was under way in an upgrade has written text, and has no such
        // counter.
        internal.containsKey(Count.BYTES_AS_TEXT)
            ? new StoredTable.Unpacked(
                internal.get(Count.BYTES_AS_TEXT),
                internal.getOrDefault(Count.BYTES_AS_BATCHES, 0L),
                IntStream.range(0, TableSize.SLOTS)
                    .mapToObj(slot -> internal.getOrDefault(Count.EXTRA_BYTES + slot, 0L))
                    .toList())
            : null,
        null,
        inline);
  }

  private Outcome verify(
      Expectation expected,
      List<StoredRows> planTables,
      Outcome.Finished finished,
      StoredTable output) {
    Map<String, Long> counts = finished.counters().getOrDefault(Count.GROUP, Map.of());
    Map<String, Long> internal = finished.counters().getOrDefault(Count.INTERNAL, Map.of());
    ToLongFunction<String> count = name -> counts.getOrDefault(name, 0L);
    if (expected.draft() == null && output.logicalBytes() > expected.outputLimit()) {
      throw overLimit(expected);
    }
    long bytes = output.inline() == null ? output.bytes() : output.inline().getBytes(UTF_8).length;
    if (bytes != count.applyAsLong(Count.WRITTEN_BYTES.name())) {
      return lost(finished);
    }
    // The pages of Parquet are checked as they are read, but text only as a whole.
    boolean isChecked =
        count.applyAsLong(Count.ENDED_EARLY.name()) == 0
            || expected.reads().stream()
                .map(planTables::get)
                .allMatch(StoredRows::hasColumnarFiles);
    Map<String, List<StoredTable>> byCounter = new LinkedHashMap<>();
    for (int i = 0; i < expected.reads().size(); i++) {
      if (internal.getOrDefault(Count.endedEarly(i), 0L) == 0) {
        byCounter
            .computeIfAbsent(Count.read(i), first -> new ArrayList<>())
            .addAll(planTables.get(expected.reads().get(i)).segments());
      }
    }
    for (Map.Entry<String, List<StoredTable>> read : byCounter.entrySet()) {
      if (count.applyAsLong(read.getKey())
              != read.getValue().stream().mapToLong(StoredTable::rowCount).sum()
          || !hasChecksum(read.getValue(), internal.getOrDefault(read.getKey(), 0L))) {
        return lost(finished);
      }
    }
    Map<String, Map<String, Long>> shown = new TreeMap<>(finished.counters());
    shown.remove(Count.INTERNAL);
    return new Outcome.Verified(
        output, rowsRead(expected.reads(), planTables, counts), isChecked, shown, finished.log());
  }

  /**
   * The rows read from each of the plan's tables. A counter that several readings share is dealt
   * out among them in turn.
   */
  private static List<Long> rowsRead(
      List<Integer> reads, List<StoredRows> planTables, Map<String, Long> counts) {
    Map<String, Long> left = new HashMap<>(counts);
    long[] rows = new long[planTables.size()];
    for (int i = 0; i < reads.size(); i++) {
      long read =
          Math.min(left.getOrDefault(Count.read(i), 0L), planTables.get(reads.get(i)).rowCount());
      left.merge(Count.read(i), -read, Long::sum);
      rows[reads.get(i)] += read;
    }
    return Arrays.stream(rows).boxed().toList();
  }

  /**
   * False if the known checksums of tables of text do not add up to {@code found}. For one table,
   * it throws instead.
   */
  private boolean hasChecksum(List<StoredTable> read, long found) {
    if (read.size() == 1) {
      storedParts.checkSum(read.get(0), found);
    }
    List<StoredTable> text = read.stream().filter(table -> !table.hasColumnarFiles()).toList();
    return text.stream().anyMatch(table -> table.checksum() == null)
        || text.stream().mapToLong(table -> requireNonNull(table.checksum())).sum() == found;
  }

  /** Throws if the parts together are over the limit. A task on YARN knows only its own part. */
  void checkSize(Attempt.OfStages attempt) {
    Expectation expected = attempt.expected();
    if (expected.parts() == 1 || expected.draft() != null || attempt.engine() == EngineName.LOCAL) {
      return;
    }
    Path partsAndDrafts =
        storages.file(attempt.storage(), Attempt.OUTPUT + "/{part-*,_temporary/*-part-*}");
    Map<String, Long> largest = new HashMap<>();
    for (FileStatus file :
        hdfs.call(
            files -> requireNonNullElse(files.globStatus(partsAndDrafts), new FileStatus[0]))) {
      // A task that runs twice has two temporary files, of which only one will be kept.
      largest.merge(
          StringUtils.substringAfterLast(file.getPath().getName(), '-'), file.getLen(), Math::max);
    }
    long bytes = largest.values().stream().mapToLong(Long::longValue).sum();
    Quotas.check(
        new SizeLimit(
            requireNonNullElse(expected.room(), Long.MAX_VALUE),
            "The job's output would take you over your storage quota. Delete datasets or jobs, or ask for more."),
        bytes);
    if (bytes > expected.outputLimit()) {
      throw overLimit(expected);
    }
  }

  private static HowdahException overLimit(Expectation expected) {
    return new HowdahException(
        ErrorCode.LIMIT_EXCEEDED,
        "The job's output is over the limit of "
            + expected.outputLimit()
            + " bytes, which follows from its input.");
  }

  /** The size of each output file by name, without the suffix that a published part has. */
  private Map<String, Long> sizes(FileSystem files, Attempt.OfStages attempt) throws IOException {
    String draft = attempt.expected().draft();
    Path folder =
        draft == null ? storages.file(attempt.storage(), Attempt.OUTPUT) : new Path(draft);
    try {
      return Stream.of(files.listStatus(folder))
          .collect(
              Collectors.toMap(
                  file ->
                      file.getPath().getName().replaceFirst("(?<=^part-\\d{5,9})-\\w+\\.\\w+$", ""),
                  FileStatus::getLen));
    } catch (FileNotFoundException e) {
      return Map.of();
    }
  }
}
