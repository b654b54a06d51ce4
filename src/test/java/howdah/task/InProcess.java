package howdah.task;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import howdah.engine.hash.HeldTable;
import howdah.engine.pass.Count;
import howdah.engine.pass.Feed;
import howdah.engine.pass.ReduceStep;
import howdah.engine.pass.Scan;
import howdah.engine.pass.Schedule;
import howdah.engine.pass.Stage;
import howdah.engine.pass.Task;
import howdah.engine.value.Bytes;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.engine.vector.Batch;
import howdah.engine.vector.BatchSink;
import howdah.engine.vector.Packing;
import howdah.format.columnar.ReaderMemory;
import howdah.format.parquet.TableEncoder;
import howdah.format.row.Row;
import howdah.format.row.RowFormat;
import howdah.format.scan.PartReader;
import howdah.storage.Column;
import howdah.task.yarn.Bounds;
import howdah.task.yarn.HadoopShuffle;
import howdah.testing.Cells;
import howdah.testing.Dice;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.Counters;

/** Runs plans on local files in this JVM, in either of the ways in which an engine runs them. */
public final class InProcess implements AutoCloseable, Host {
  private static final SizeLimit ANY = new SizeLimit(Long.MAX_VALUE, "");
  private static final Configuration CONFIGURATION = new Configuration();

  static {
    CONFIGURATION.setClass("fs.file.impl", PlainFiles.class, FileSystem.class);
    CONFIGURATION.setBoolean("fs.file.impl.disable.cache", true);
  }

  private final File folder = Files.createTempDirectory("plan").toFile();
  private Counters counters = new Counters();
  private int files;

  /** A task reports for each batch that it works on, and each block that it fetches. */
  public int reports;

  private final IntFunction<List<Column>> columnsOf;

  /** Hadoop's own local file system starts a process for each permission that it sets. */
  public static final class PlainFiles extends RawLocalFileSystem {
    @Override
    public void setPermission(Path path, FsPermission permission) {}
  }

  /** {@code columnsOf} gives the columns of each input, by its number. */
  public InProcess(IntFunction<List<Column>> columnsOf) throws IOException {
    this.columnsOf = columnsOf;
  }

  /** Each table is its rows in the row format, and so is each line of the result. */
  public List<String> inOneProcess(
      List<Stage> stages, List<String> tables, long splitBytes, long memory)
      throws IOException, InterruptedException {
    FileUtils.cleanDirectory(folder);
    List<Source> readings = new ArrayList<>();
    int count =
        (int)
            stages.stream()
                .flatMap(stage -> stage.feeds().stream())
                .filter(feed -> feed.table() < tables.size())
                .count();
    UnaryOperator<Feed> renumber =
        feed -> {
          if (feed.table() >= tables.size()) {
            return feed.from(feed.table() - tables.size() + count);
          }
          readings.add(Uncheck.get(() -> input(feed, tables.get(feed.table()), splitBytes)));
          return feed.from(readings.size() - 1);
        };
    List<Stage> renumbered =
        stages.stream()
            .map(stage -> stage.fedBy(stage.feeds().stream().map(renumber).toList()))
            .toList();
    Workspace workspace =
        workspaceFor(renumbered, readings, Parallelism.ofThreadsWithSplits(2, splitBytes), memory);
    new PlanRunner(workspace).run();

    List<String> rows = new ArrayList<>();
    for (int part = 0; part < workspace.assignment().parts(); part++) {
      read(
          new File(folder, "out/" + Assignment.partName(part)),
          batch -> rows.addAll(linesOf(batch)));
    }
    assertThat(folder.list())
        .as("nothing is left spilled")
        .noneMatch(name -> name.startsWith("spill"));
    return rows;
  }

  /**
   * Runs a stage at a time, as jobs of many tasks do. Mappers' batches are packed, and reach each
   * of several reducers in any order.
   */
  public List<String> asManyTasks(
      List<Stage> stages, List<String> tables, long splitBytes, long memory, Dice dice)
      throws IOException {
    FileUtils.cleanDirectory(folder);
    Map<Integer, List<Batch>> made = new HashMap<>();
    Map<Integer, Long> sizes = new HashMap<>();
    tables.forEach(
        rows -> sizes.put(sizes.size(), HeldTable.footprint(rows.length(), rows.lines().count())));
    Schedule schedule = new Schedule(stages, tables.size(), memory);
    while (!made.containsKey(schedule.result())) {
      Schedule.Next next = schedule.next(sizes);
      List<Feed> feeds = new ArrayList<>();
      List<Source> read = new ArrayList<>();
      for (Feed feed : next.stage.feeds()) {
        feeds.add(feed.from(read.size()));
        read.add(
            made.containsKey(feed.table())
                ? parquet(made.get(feed.table()), List.of(), feed.scan())
                : input(feed, tables.get(feed.table()), splitBytes));
      }
      Stage stage = next.stage.fedBy(feeds);
      Parallelism tasks =
          Parallelism.ofTasks(splitBytes, stage.isDivisible() ? 1 + dice.below(4) : 1);
      List<Batch> output = mapAndReduce(workspaceFor(List.of(stage), read, tasks, memory), dice);
      made.put(next.table, output);
      sizes.put(
          next.table,
          output.stream().mapToLong(batch -> HeldTable.footprint(batch.bytes(), batch.size)).sum());
    }
    return made.get(schedule.result()).stream().flatMap(batch -> linesOf(batch).stream()).toList();
  }

  private static List<Batch> mapAndReduce(Workspace workspace, Dice dice) throws IOException {
    Assignment assignment = workspace.assignment();
    Stage stage = assignment.stage();
    Task task = new ThreadTask(workspace);
    List<Batch> output = new ArrayList<>();
    BatchSink out = batch -> output.add(Packing.unpack(Packing.pack(batch, new Bytes()).toArray()));
    List<Map.Entry<Long, byte[]>> records = new ArrayList<>();
    if (Bounds.areNeeded(assignment)) {
      Bounds.write(assignment, CONFIGURATION);
    }
    workspace.holdStoredTables(stage, true);
    for (NumberedSplit split : assignment.splits()) {
      if (stage.pass().mapOnly()) {
        SplitReader.feed(
            workspace,
            split,
            0,
            stage.map(split.feed(), split.number(), task, (stream, batch) -> out.accept(batch)));
        continue;
      }
      HadoopShuffle shuffle =
          new HadoopShuffle(
              assignment.parts(),
              Bounds.reducersOf(assignment, CONFIGURATION),
              task,
              (key, packed, rows) -> records.add(Map.entry(key, packed.toArray())));
      SplitReader.feed(workspace, split, 0, stage.map(split.feed(), split.number(), task, shuffle));
      shuffle.flush();
    }
    Collections.shuffle(records, dice.random());
    records.sort(Map.Entry.comparingByKey());
    for (int number = 0; !stage.pass().mapOnly() && number < assignment.parts(); number++) {
      ReduceStep reducer = stage.reduce(task, out);
      for (Map.Entry<Long, byte[]> record : records) {
        if (HadoopShuffle.reducerIn(record.getKey()) == number) {
          reducer.accept(
              HadoopShuffle.streamIn(record.getKey()), Packing.unpack(record.getValue()));
        }
      }
      reducer.finish();
    }
    return output;
  }

  /**
   * It is Parquet, but text as in the old formats if the splits' size is one more than a multiple
   * of four.
   */
  private Source input(Feed feed, String rows, long splitBytes) throws IOException {
    List<Type> types = Column.types(columnsOf.apply(feed.table()));
    if (splitBytes % 4 == 1) {
      File file = Files.writeString(new File(folder, "table" + files++).toPath(), rows).toFile();
      return new PartFiles(
          List.of(new ByteRange(file.toURI().toString(), 0, file.length())),
          new TextParts(types, feed.scan()),
          file.length(),
          HeldTable.footprint(4 * file.length(), rows.lines().count()));
    }
    List<Batch> batches = new ArrayList<>();
    Cells.feed(types, rows, batches::add);
    return parquet(batches, types, feed.scan());
  }

  private Source parquet(List<Batch> batches, List<Type> types, Scan scan) throws IOException {
    File file = new File(folder, "table" + files++);
    try (OutputStream out = Files.newOutputStream(file.toPath())) {
      TableEncoder encoder = new TableEncoder(out);
      for (Batch batch : batches) {
        encoder.write(batch);
      }
      encoder.finish();
    }
    long rows = batches.stream().mapToLong(batch -> batch.size).sum();
    long bytes = batches.stream().mapToLong(Batch::bytes).sum();
    return new PartFiles(
        List.of(new ByteRange(file.toURI().toString(), 0, file.length())),
        new ParquetParts(types, scan, (double) bytes / (double) Math.max(1, rows), Map.of()),
        bytes,
        HeldTable.footprint(bytes, rows));
  }

  /** Reads a part of a table. */
  public static void read(File part, BatchSink sink) throws IOException {
    if (part.length() > 0) {
      Path path = new Path(part.toURI());
      try (PartReader reader =
          PartReader.open(
              path.getFileSystem(CONFIGURATION),
              path,
              part.length(),
              List.of(),
              Scan.WHOLE,
              ReaderMemory.ofATask(1 << 20))) {
        for (Batch batch; (batch = reader.next(Batch.MOST_ROWS)) != null; ) {
          sink.accept(batch);
        }
      }
    }
  }

  private static List<String> linesOf(Batch batch) {
    return IntStream.range(0, batch.size)
        .mapToObj(row -> RowFormat.appendRow(new Bytes(), batch, row, new Value()))
        .map(line -> new String(line.array(), 0, line.length() - 1, UTF_8))
        .toList();
  }

  /** The stages go through the serialization that takes them to tasks. */
  private Workspace workspaceFor(
      List<Stage> stages, List<Source> sources, Parallelism parallelism, long memory) {
    Assignment assignment =
        new Assignment(
            sources,
            stages,
            new Output(new Path(new File(folder, "out").toURI()), "", null),
            parallelism,
            new TaskLimits(memory, 1 << 20, ANY, ANY, ANY));
    counters = new Counters();
    return new Workspace(SerializationUtils.roundtrip(assignment), this);
  }

  /** One of Howdah's counters, after {@link #inOneProcess}. */
  public long count(Count count) {
    return counter(Count.GROUP, count.name()).getValue();
  }

  /** A row of the row format as its cells' text. */
  public static List<String> cells(String line) {
    return Cells.of(new Row().parse((line + "\n").getBytes(UTF_8), 0));
  }

  @Override
  public Configuration configuration() {
    return CONFIGURATION;
  }

  @Override
  public synchronized File newFile() {
    return new File(folder, "spill" + files++);
  }

  @Override
  public Path temporaryPathOf(Path part) {
    return part.suffix(".draft");
  }

  @Override
  public void count(String group, String name, long amount) {
    counter(group, name).increment(amount);
  }

  public Counter counter(String group, String name) {
    return counters.findCounter(group, name);
  }

  @Override
  public void report(float progress) {
    reports++;
  }

  @Override
  public void close() {
    FileUtils.deleteQuietly(folder);
  }
}
