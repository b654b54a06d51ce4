package howdah.job;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import howdah.run.Attempt;
import howdah.run.Expectation;
import howdah.testing.Client;
import howdah.testing.Sandbox;
import howdah.testing.Sql;
import howdah.text.Ids;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What format 2 stored of work that was under way means the same after the migrations. */
class MigrationTest {
  private static final int LAST_OF_FORMAT_2 = 11;
  private static final String ON_YARN =
      "{engine: 'YARN', storage: 'st_1', draft: null, stage: 'sort', last: true, reads: [0, 2], parts: 4, outputLimit: 99, share: 0.5, progressBefore: 0.25, tag: null, applicationId: 'application_1', submission: 'AAAA', recordedAtMillis: 7}";
  private static final Attempt ON_YARN_NOW =
      new Attempt.OnYarn(
          "st_1",
          new Expectation("sort", true, List.of(0, 2), 4, 99, null, 0.5, null),
          "application_1",
          "AAAA",
          7);

  private final String database = Ids.next("migrated");
  private final Sql sql =
      new Sql(
          Sandbox.postgres().url().replaceAll("postgres$", database),
          Sandbox.postgres().password());

  private void migrate(IntPredicate versions) throws IOException, SQLException {
    Map<Integer, Path> scripts = new TreeMap<>();
    try (Stream<Path> files = Files.list(Path.of("src/main/resources/db/migration"))) {
      files.forEach(
          file ->
              scripts.put(
                  Integer.parseInt(file.getFileName().toString().split("[V_]", -1)[1]), file));
    }
    scripts.keySet().removeIf(versions.negate()::test);
    for (Path script : scripts.values()) {
      try (Connection connection = sql.connect();
          Statement statement = connection.createStatement()) {
        statement.execute(Files.readString(script));
      }
    }
  }

  private void addJob(String id, String attempt, String changes) {
    sql.run(
        """
        insert into job (id, owner, request_hash, type, params, requested_engine, reuse, columns, state, phase, progress,
          faults, attempts, counters, created_at, deadline, next_action, attempt, inputs)
        values (?, 'owner', '', 'select', '{}', 'AUTO', true, '[]', 'RUNNING', '', 0, 0, 1, '{}', now(), now(), 'FOLLOW', ?::jsonb, '["rows"]')""",
        id,
        Client.parse(attempt).toString());
    sql.run("update job set " + changes + " where id = ?", id);
  }

  private <T> T read(String query, Class<T> type) throws IOException {
    return new ObjectMapper().readValue(sql.column(query).get(0), type);
  }

  @Test
  void attemptsGetTheirKindsAndPublicationsTheirRows() throws IOException, SQLException {
    Sandbox.postgres().run("create database " + database);
    migrate(version -> version <= LAST_OF_FORMAT_2);
    String publishing = "publishing = true, publication = '{}'";
    addJob("job_yarn", ON_YARN, "progress = 0.3");
    addJob("job_program", ON_YARN.replace("tag: null", "tag: 'job_program'"), "program = true");
    addJob("job_measuring", ON_YARN, publishing + ", program = true");
    addJob("job_writing", ON_YARN, publishing + ", stage_outputs = '[\"extremes\"]'");
    sql.run(
        """
        insert into dataset (id, owner, request_hash, name, state, options, originals, files, bytes, created_at, rounds)
        values ('ds_1', 'owner', '', '', 'READING', '{}', '', '[]', 0, now(), ?::jsonb)""",
        Client.parse("[{work: 'hash', attempt: " + ON_YARN + "}]").toString());

    migrate(version -> version > LAST_OF_FORMAT_2);

    assertThat(read("select attempt from job where id = 'job_yarn'", Attempt.class))
        .isEqualTo(ON_YARN_NOW);
    assertThat(read("select rounds -> 0 -> 'attempt' from dataset", Attempt.OnYarn.class))
        .isEqualTo(ON_YARN_NOW);
    assertThat(read("select attempt from job where id = 'job_program'", Attempt.class))
        .isEqualTo(new Attempt.OfProgram("st_1", "job_program"));
    assertThat(
            sql.column(
                "select concat_ws(' ', id, work, progress_before, inputs, stage_outputs, publication.result, step) from job left join publication on job_id = id order by serial"))
        .containsExactly(
            "job_yarn QUERY 0.25 [\"rows\"] []",
            "job_program PROGRAM 0.25 [\"rows\"] []",
            "job_measuring PUBLICATION 0.25 [] [] \"rows\" {\"kind\": \"begun\"}",
            "job_writing PUBLICATION 0.25 [] [] \"rows\" {\"kind\": \"measured\", \"extremes\": \"extremes\"}");
  }
}
