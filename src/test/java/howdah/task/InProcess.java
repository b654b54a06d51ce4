package howdah.task;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import howdah.engine.pass.Count;
import howdah.engine.pass.Feed;
import howdah.engine.pass.ReduceStep;
import howdah.engine.pass.Schedule;
import howdah.engine.pass.Stage;
import howdah.engine.pass.Task;
import howdah.engine.row.Row;
import howdah.engine.shuffle.KeyFormat;
import howdah.engine.shuffle.RowIndex;
import howdah.engine.shuffle.Shuffle;
import howdah.engine.value.Bytes;
import howdah.testing.Cells;
import howdah.testing.Dice;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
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

  /** Hadoop's own local file system starts a process for each permission that it sets. */
  public static final class PlainFiles extends RawLocalFileSystem {
    @Override
    public void setPermission(Path path, FsPermission permission) {}
  }

  public InProcess() throws IOException {}

  /** Each table is its rows in the row format, and so is each line of the result. */
  public List<String> inOneProcess(
      List<Stage> stages, List<String> tables, long splitBytes, long memory)
      throws IOException, InterruptedException {
    List<String> readings = new ArrayList<>();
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
          readings.add(tables.get(feed.table()));
          return feed.from(readings.size() - 1);
        };
    List<Stage> renumbered =
        stages.stream()
            .map(stage -> stage.fedBy(stage.feeds().stream().map(renumber).toList()))
            .toList();
    Workspace workspace = workspaceFor(renumbered, readings, splitBytes, memory);
    new PlanRunner(workspace).run();

    List<String> rows = new ArrayList<>();
    for (int part = 0; part < workspace.assignment().parts(); part++) {
      rows.addAll(
          Files.readAllLines(new File(folder, "out/" + Assignment.partName(part)).toPath()));
    }
    assertThat(folder.list())
        .as("nothing is left spilled")
        .noneMatch(name -> name.startsWith("spill"));
    return rows;
  }

  /**
   * Runs a stage at a time, as jobs of many tasks do. Records with equal keys reach a reducer in
   * any order, and a new reducer takes over at any key where one could.
   */
  public List<String> asManyTasks(
      List<Stage> stages, List<String> tables, long splitBytes, long memory, Dice dice)
      throws IOException {
    Map<Integer, String> made = new HashMap<>();
    tables.forEach(rows -> made.put(made.size(), rows));
    Schedule schedule = new Schedule(stages, tables.size(), memory);
    while (!made.containsKey(schedule.result())) {
      Map<Integer, Long> sizes = new HashMap<>();
      made.forEach(
          (table, rows) ->
              sizes.put(table, RowIndex.footprint(rows.length(), rows.lines().count())));
      Schedule.Next next = schedule.next(sizes);
      List<Feed> feeds = next.stage.feeds();
      Stage stage =
          next.stage.fedBy(
              IntStream.range(0, feeds.size()).mapToObj(i -> feeds.get(i).from(i)).toList());
      List<String> read = feeds.stream().map(feed -> made.get(feed.table())).toList();
      made.put(
          next.table, mapAndReduce(workspaceFor(List.of(stage), read, splitBytes, memory), dice));
    }
    return made.get(schedule.result()).lines().toList();
  }

  private static String mapAndReduce(Workspace workspace, Dice dice) throws IOException {
    Stage stage = workspace.assignment().stage();
    Task task = new ThreadTask(workspace);
    Bytes output = new Bytes();
    List<byte[][]> records = new ArrayList<>();
    Shuffle shuffle =
        stage.pass().mapOnly()
            ? (row, none) -> output.append(row)
            : (key, value) -> records.add(new byte[][] {key.toArray(), value.toArray()});
    workspace.holdStoredTables(stage, true);
    for (NumberedSplit split : workspace.assignment().splits()) {
      SplitReader.feed(workspace, split, 0, stage.map(split.feed(), split.number(), task, shuffle));
    }
    if (!stage.pass().mapOnly()) {
      Collections.shuffle(records, dice.random());
      records.sort((a, b) -> Bytes.compare(a[0], b[0]));
      ReduceStep reducer = stage.reduce(task, output::append);
      byte[] previous = {};
      for (byte[][] record : records) {
        byte[] group =
            Arrays.copyOf(record[0], KeyFormat.skip(record[0], 0, stage.pass().groupFields()));
        if (stage.isDivisible() && !Arrays.equals(group, previous) && dice.oneIn(3)) {
          reducer.finish();
          reducer = stage.reduce(task, output::append);
        }
        previous = group;
        reducer.accept(record[0], record[0].length, record[1], record[1].length);
      }
      reducer.finish();
    }
    return new String(output.toArray(), UTF_8);
  }

  /** The stages go through the serialization that takes them to tasks. */
  private Workspace workspaceFor(
      List<Stage> stages, List<String> tables, long splitBytes, long memory) throws IOException {
    FileUtils.cleanDirectory(folder);
    List<Source> sources = new ArrayList<>();
    for (String rows : tables) {
      File file =
          Files.writeString(new File(folder, "table" + sources.size()).toPath(), rows).toFile();
      sources.add(
          new PartFiles(
              List.of(new ByteRange(file.toURI().toString(), 0, file.length())),
              rows.lines().count()));
    }
    Assignment assignment =
        new Assignment(
            sources,
            stages,
            new Output(new Path(new File(folder, "out").toURI()), "", null),
            Parallelism.ofThreadsWithSplits(2, splitBytes),
            new TaskLimits(memory, 1 << 20, ANY, ANY));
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
  public Counter counter(String group, String name) {
    return counters.findCounter(group, name);
  }

  @Override
  public void report(float progress) {}

  @Override
  public void close() {
    FileUtils.deleteQuietly(folder);
  }
}
