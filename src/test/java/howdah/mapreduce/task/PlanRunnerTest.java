package howdah.mapreduce.task;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.mapreduce.pass.Count;
import howdah.mapreduce.pass.Pass;
import howdah.mapreduce.pass.Stage;
import howdah.mapreduce.row.Type;
import howdah.plan.Catalog;
import howdah.plan.Input;
import howdah.table.Column;
import howdah.testing.Client;
import howdah.testing.Dice;
import howdah.testing.TestSettings;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.AfterProperty;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.Counters;

class PlanRunnerTest {
  private static final Catalog CATALOG = new Catalog(TestSettings.DEFAULTS);
  private static final SizeLimit ANY = new SizeLimit(Long.MAX_VALUE, "");
  private static final Configuration CONFIGURATION = new Configuration();
  private static final Input TABLE =
      new Input(
          "ds_1", Stream.of("k", "a", "b").map(name -> Column.of(name, Type.INTEGER)).toList());

  private final File folder = Files.createTempDirectory("plan").toFile();
  private Counters counters;

  PlanRunnerTest() throws IOException {}

  private final Host host =
      new Host() {
        @Override
        public Configuration configuration() {
          return CONFIGURATION;
        }

        @Override
        public File newFile() throws IOException {
          return File.createTempFile("spill", "", folder);
        }

        @Override
        public Path draftOf(Path part) {
          return part.suffix(".draft");
        }

        @Override
        public Counter counter(String group, String name) {
          return counters.findCounter(group, name);
        }

        @Override
        public void report(float progress) {}
      };

  @AfterProperty
  void deleteFiles() {
    FileUtils.deleteQuietly(folder);
  }

  private List<String> run(List<Stage> stages, List<String> tables, long splitBytes, long memory)
      throws IOException, InterruptedException {
    List<Source> files = new ArrayList<>();
    for (String rows : tables) {
      File file = Files.writeString(host.newFile().toPath(), rows).toFile();
      files.add(new TableFiles(List.of(new Range(file.toURI().toString(), 0, file.length()))));
    }
    File output = new File(folder, UUID.randomUUID().toString());
    Assignment assignment =
        new Assignment(
            files,
            stages,
            new Output(new Path(output.toURI()), "", null),
            splitBytes,
            Assignment.ONE_PROCESS,
            new TaskLimits(memory, 1000, ANY, ANY));
    counters = new Counters();
    new PlanRunner(new Workspace(assignment, host), 2).run();
    return Files.readAllLines(new File(output, Assignment.partName(0)).toPath());
  }

  private static List<Stage> plan(String type, JsonNode params) {
    return CATALOG
        .plan(type, params, Collections.nCopies(type.equals("join") ? 2 : 1, TABLE))
        .stages();
  }

  /** Few values, so that keys and whole rows repeat. */
  private static String rows(Dice dice) {
    Supplier<String> cell = () -> dice.oneIn(8) ? "\\N" : String.valueOf(dice.below(4) - 1);
    return String.join("", dice.some(0, 40, () -> String.join("\t", dice.some(3, 3, cell)) + "\n"));
  }

  @Property(seed = "1", tries = 150)
  void aJoinWithALimitGivesTheFirstRowsOfTheSameJoinWithout(@ForAll Random random)
      throws IOException, InterruptedException {
    Dice dice = new Dice(random);
    List<String> tables = List.of(rows(dice), rows(dice));
    Supplier<String> term = () -> dice.pick("k", "a", "b", "a_2", "b_2", "a + b_2");
    ObjectNode params =
        Client.JSON.createObjectNode().put("with", "ds_1").put("kind", dice.pick("inner", "left"));
    params.putArray("on").add("k");
    dice.some(1, 4, term).stream().distinct().forEach(params.putArray("columns")::add);
    if (dice.oneIn(2)) {
      dice.some(1, 2, () -> term.get() + dice.pick("", " desc"))
          .forEach(params.putArray("orderBy")::add);
    }
    if (dice.oneIn(2)) {
      params.put("where", dice.pick("a > a_2", "b = 1", "b_2 <> 0"));
    }
    int limit = dice.below(60);

    List<String> all = run(plan("join", params), tables, 1000, 1 << 20);
    List<String> first =
        run(
            plan("join", params.put("limit", limit)),
            tables,
            20 + dice.below(200),
            1L << (6 + dice.below(8)));

    assertThat(first).as(params.toString()).isEqualTo(all.stream().limit(limit).toList());
  }

  @Example
  void aStageMayReadStoredTablesAndEarlierStagesAlike() throws IOException, InterruptedException {
    Pass positive = plan("select", Client.parse("{where: 'a > 0'}")).get(0).pass();
    Pass join =
        plan("join", Client.parse("{with: 'ds_1', on: ['k'], columns: ['k', 'a', 'a_2']}"))
            .get(0)
            .pass();
    List<Stage> stages =
        List.of(
            new Stage("filter", positive, List.of(0)),
            new Stage("join", join, List.of(1, 2)),
            new Stage("join", join, List.of(3, 2)));

    List<String> rows =
        run(stages, List.of("1\t5\t0\n2\t0\t0\n", "1\t7\t0\n2\t8\t0\n"), 4, 1 << 20);

    assertThat(rows).containsExactly("1\t7\t5");
  }

  @Property(seed = "2", tries = 30)
  void aTablesChecksumIsTheSameWrittenAndReadInAnySplits(@ForAll Random random)
      throws IOException, InterruptedException {
    Dice dice = new Dice(random);
    List<Stage> sort = plan("select", Client.parse("{orderBy: ['a']}"));
    String table =
        run(sort, List.of(rows(dice)), 1000, 1 << 20).stream()
            .map(row -> row + "\n")
            .collect(joining());
    long written = host.counter(Count.INTERNAL, Count.WRITTEN.name()).getValue();

    run(sort, List.of(table), 1 + dice.below(50), 1 << 20);

    assertThat(host.counter(Count.INTERNAL, Count.read(0)).getValue()).isEqualTo(written);
  }
}
