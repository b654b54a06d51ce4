package howdah;

import static howdah.testing.Client.id;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.programs.CountLines;
import howdah.programs.DoesNotWait;
import howdah.programs.Echo;
import howdah.programs.IgnoresFailure;
import howdah.programs.OldApi;
import howdah.programs.TwoJobs;
import howdah.testing.Client;
import howdah.testing.Packed;
import howdah.testing.Programs;
import howdah.testing.Replica;
import howdah.testing.Sandbox;
import howdah.testing.UserFolder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** MapReduce jars as job types. */
class ProgramsIT {
  private final Sandbox sandbox = Sandbox.shared();
  private final Client api = Replica.shared().client();
  @AutoClose private final UserFolder folder = new UserFolder(sandbox);
  private final Programs programs = new Programs(folder);

  private JsonNode run(Class<?> main, String text) {
    return api.submit(programs.define(api, main), api.text(text), "auto", "{}");
  }

  /** Of a program whose output is these lines. */
  private ObjectNode echo(String columns, String... lines) {
    ObjectNode definition = programs.definition(Echo.class);
    definition.withObject("/program").set("columns", Client.parse(columns));
    Stream.of(lines).forEach(definition.withArray("/program/arguments")::add);
    return definition;
  }

  private JsonNode errorOf(JsonNode job, String code) {
    JsonNode error = api.finish(job).get("error");
    assertThat(error.path("code").asText()).as(error::toString).isEqualTo(code);
    return error;
  }

  private String logOf(JsonNode job) {
    return api.get("jobs/" + id(job) + "/logs").text();
  }

  @Test
  void twoJobsAreBothListedAndCountedAndTheirRowsFeedTheNextJob() {
    JsonNode job = run(TwoJobs.class, "a\nb\na\nc\n");
    JsonNode next = api.submit("aggregate", job, "auto", "{measures: ['sum(count)']}");

    assertThat(api.lines(job)).containsExactly("1,2", "2,1");
    assertThat(api.lines(next)).containsExactly("3");
    JsonNode done = api.refresh(job);
    assertThat(done.get("applications").findValuesAsText("id"))
        .hasSize(2)
        .containsExactlyInAnyOrderElementsOf(
            sandbox.applicationsOf(job).stream().map(Client::id).toList());
    assertThat(done.get("applications").findValuesAsText("finalStatus")).containsOnly("SUCCEEDED");
    assertThat(done.at("/counters/Own/LINES").asInt()).isEqualTo(4 + 3);
    assertThat(logOf(job)).contains("The first job saw 4");
  }

  @Test
  void aDriverThatReturnsAtOnceIsWaitedForAndOneOfTheOldApiRuns() {
    JsonNode unawaited = run(DoesNotWait.class, "a\nb\na\n");
    JsonNode old = run(OldApi.class, "x y x\n");

    assertThat(api.lines(unawaited)).containsExactly("a,2", "b,1");
    assertThat(api.lines(old)).containsExactly("x,2", "y,1");
  }

  @Test
  void aProgramIsGivenATablesRows() {
    String table = api.newName();
    api.append(table, "n,word\n1,a\n", "").expect(200);
    api.append(table, "word,n\na,2\nb,3\n", "").expect(200);

    JsonNode job =
        api.submit(programs.define(api, CountLines.class), Client.withId(table), "auto", "{}");

    assertThat(api.lines(job)).containsExactly("a,2", "b,1");
  }

  @Test
  void aFailureThatTheDriverIgnoresFailsTheJobWithItsCause() {
    ObjectNode definition = programs.definition(IgnoresFailure.class);
    // Within its master, a mapper that fails can end the master before that has recorded why.
    definition.withObject("/program/properties").remove("mapreduce.job.ubertask.enable");

    JsonNode job = api.submit(api.define(definition), api.text("a\npoison\n"), "auto", "{}");

    assertThat(errorOf(job, "PROGRAM_FAILED").get("detail").asText())
        .contains("count lines", "This line is poison");
    assertThat(api.refresh(job).get("attempts").asInt()).isOne();
  }

  @Test
  void onceACancelledProgramIsDoneNoneOfItRuns() {
    JsonNode job = api.submit(programs.defineGated(api), api.text("a\n"), "auto", "{}");
    await()
        .atMost(Duration.ofMinutes(2))
        .until(() -> !api.refresh(job).get("applications").isEmpty());

    api.cancel(job);

    assertThat(sandbox.applicationsOf(job))
        .extracting(each -> each.get("finalStatus").asText())
        .containsExactly("KILLED");
    assertThat(Replica.shared().drivers()).isEmpty();
  }

  @Test
  void whatADriverStartsEndsWithIt() throws IOException {
    JsonNode job = api.submit(programs.defineLeavingAChild(api), api.text("a\n"), "auto", "{}");
    await().atMost(Duration.ofMinutes(1)).until(() -> !programs.children().isEmpty());

    programs.openGate();
    api.succeed(job);

    assertThat(programs.children()).isEmpty();
  }

  @Test
  void valuesStayTextAndTheDriverGetsNoSecret() {
    ObjectNode definition =
        echo(
            "['text:string', 'day:date', 'n:decimal']",
            "{text}\t{day}\t{n}",
            " {{text}} \t\t1.0E3");
    definition.set(
        "parameters",
        Client.parse(
            "{text: {type: 'string', pattern: '.*'}, day: {type: 'date'}, n: {type: 'decimal', default: 0.5}}"));
    String type = api.define(definition);
    String text = "a b; $(id) \"é\" {output} *";
    ObjectNode request = Client.request(type, api.text("a\n"), "auto", "{day: '2024-01-31'}");
    request.withObject("/params").put("text", text);

    JsonNode job = api.submit(request);

    assertThat(api.rows(job))
        .containsExactly(
            List.of(text, "2024-01-31", "0.5"), Arrays.asList(" {text} ", null, "1000"));
    assertThat(logOf(job))
        .contains("HADOOP_CONF_DIR", "It has /part-00000.txt")
        .doesNotContain(api.key(), sandbox.environment().get("QUARKUS_DATASOURCE_PASSWORD"));
    for (String refused : List.of("-Dfs.defaultFS=file:///", "${env.HOME}")) {
      request.withObject("/params").put("text", refused);
      api.post("jobs", request.toString())
          .isProblem(422, "INVALID_PARAMETER", "params.text", "Hadoop would");
    }
  }

  @Test
  void aLineThatDoesNotFitAndAnExceptionAreBothNamed() {
    JsonNode input = api.text("a\n");
    JsonNode misfit =
        api.submit(api.define(echo("['n:integer']", "1", "two")), input, "auto", "{}");
    JsonNode thrown = api.submit(api.define(echo("['n:integer']", "throw")), input, "auto", "{}");

    assertThat(errorOf(misfit, "UNREADABLE_OUTPUT").get("detail").asText())
        .contains("part-00000, line 2", "'two'");
    assertThat(errorOf(thrown, "PROGRAM_FAILED").get("detail").asText())
        .contains("It was told to throw");
    assertThat(logOf(thrown)).contains("at howdah.programs.Echo.main");
  }

  @Test
  void rowsThatWouldGoUnreadFailTheJob() throws IOException {
    ByteArrayOutputStream zip = new ByteArrayOutputStream();
    try (ZipOutputStream entries = new ZipOutputStream(zip)) {
      entries.putNextEntry(new ZipEntry("a.txt"));
      entries.write('a');
    }
    JsonNode zipped =
        api.submit(
            api.define(echo("['text:string']")),
            api.whenRead(api.upload("", zip.toByteArray())),
            "auto",
            "{}");
    JsonNode nested =
        api.submit(
            api.define(echo("['text:string']", "{output}/2024/part-00000")),
            api.text("a\n"),
            "auto",
            "{}");

    assertThat(errorOf(zipped, "INVALID_PARAMETER").get("detail").asText()).contains("zip");
    assertThat(errorOf(nested, "UNREADABLE_OUTPUT").get("detail").asText())
        .contains("also has 2024");
  }

  @Test
  void aFolderThatChangesUnderAProgramFailsItAndIsThenCopiedWithItsPaths() throws IOException {
    JsonNode days = folder.put("in/day=1/a b.txt", "a\n").dataset(api, "/in", "");
    String type = api.define(echo("['text:string']", folder.path + "/in/late.txt"));

    JsonNode inPlace = api.submit(type, days, "auto", "{}");
    errorOf(inPlace, "INPUT_CHANGED");
    JsonNode copied = api.succeed(api.submit(type, days, "auto", "{}"));

    assertThat(api.refresh(inPlace).get("attempts").asInt()).isOne();
    for (JsonNode job : List.of(inPlace, copied)) {
      assertThat(logOf(job).lines().filter(line -> line.startsWith("It has")))
          .containsExactly("It has /day=1/a b.txt");
    }
  }

  @Test
  void twoFilesThatWouldBeCopiedUnderOneNameAreRefused() throws IOException {
    folder.put("in/a.txt", Packed.gzip("a\n", 1000));
    folder.put("in/a.txt.gz", Packed.gzip("b\n", 1000));
    JsonNode both = folder.dataset(api, "/in", "");
    folder.put("in/late.txt", "c\n");

    JsonNode job = api.submit(api.define(echo("['text:string']", "x")), both, "auto", "{}");

    assertThat(errorOf(job, "INVALID_PARAMETER").get("detail").asText()).contains("a.txt.gz");
  }

  @Test
  void hivesNullIsNullInAStringColumnToo() {
    assertThat(
            api.rows(
                api.submit(
                    api.define(echo("['a:string', 'b:string']", "\\N\t")),
                    api.text("a\n"),
                    "auto",
                    "{}")))
        .containsExactly(Arrays.asList(null, ""));
  }

  @Test
  void aNumberAmongTheArgumentsIsPassedAsItIsWritten() {
    String definition = echo("['text:string']", "VERSION").toString();
    api.put("job-types/versioned", definition.replace("\"VERSION\"", "1.10")).expect(200, 201);

    assertThat(api.lines(api.submit("versioned", api.text("a\n"), "auto", "{}")))
        .containsExactly("1.10");
  }

  @Test
  void onlyADeterministicProgramIsReusedAndItsJarIsACopy() throws IOException {
    JsonNode input = api.text("a\n");
    String plain = api.define(echo("['n:integer']", "1"));
    String steady = api.define(echo("['n:integer']", "2").put("deterministic", true));
    folder.put("programs.jar", "replaced");

    for (String type : List.of(plain, steady)) {
      ObjectNode request = Client.request(type, input, "auto", "{}").put("reuse", true);
      api.succeed(api.submit(request));
      assertThat(api.succeed(api.submit(request)).get("reusedFrom").isNull())
          .isEqualTo(type.equals(plain));
    }
  }

  @Test
  void aProgramIsNotReusedOnceItsFilesHaveChanged() throws IOException {
    JsonNode input = folder.put("in/a.txt", "a\n").dataset(api, "/in", "");
    String type = api.define(echo("['n:integer']", "2").put("deterministic", true));
    ObjectNode request = Client.request(type, input, "auto", "{}").put("reuse", true);
    api.succeed(api.submit(request));
    assertThat(api.succeed(api.submit(request)).get("reusedFrom").isNull()).isFalse();

    folder.put("in/a.txt", "changed\n");

    errorOf(api.submit(request), "INPUT_CHANGED");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
      {program: {jar: '/data/none.jar'}}                  => 422 => no file /data/none.jar
      {program: {jar: '/private/a.jar'}}                  => 403 => /private/a.jar
      {program: {mainClass: 'a.Missing'}}                 => 422 => no class 'a.Missing'
      {program: {mainClass: null}}                        => 422 => names no main class
      {program: {arguments: ['{inptu}']}}                 => 422 => Did you mean 'input'
      {program: {columns: ['n:int']}}                     => 422 => is not name:type
      {program: {properties: {'mapreduce.job.tags': 1}}}  => 422 => not a setting that a program may be given
      {parameters: {text: {type: 'string'}}}              => 422 => needs an enum or a pattern
      """)
  void aDefinitionThatCannotWorkIsRefused(String change, int status, String detail) {
    ObjectNode definition = programs.definition(Echo.class);
    Client.parse(change)
        .forEachEntry(
            (name, fields) -> definition.withObjectProperty(name).setAll((ObjectNode) fields));

    assertThat(
            api.put("job-types/refused", definition.toString())
                .expect(status)
                .json()
                .get("detail")
                .asText())
        .contains(detail);
  }

  @Test
  void onlyAnOperatorDefinesOneButAnyoneRunsOneThatIsShared() {
    Client other = Replica.shared().otherOwner();
    ObjectNode definition = echo("['n:integer']", "7");
    other.put("job-types/mine", definition.toString()).isProblem(403, "FORBIDDEN", "operator");

    String type = api.define(definition.put("shared", true));

    assertThat(other.lines(other.submit(type, other.text("a\n"), "auto", "{}")))
        .containsExactly("7");
    assertThat(other.get("job-types/" + type).text()).doesNotContain(folder.path);
    other.send("DELETE", "job-types/" + type).isProblem(403, "FORBIDDEN");
    api.send("DELETE", "job-types/" + type).expect(204);
  }
}
