package howdah;

import static howdah.testing.Client.id;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import howdah.testing.Client;
import howdah.testing.ParquetFiles;
import howdah.testing.Replica;
import howdah.testing.Sandbox;
import howdah.testing.UserFolder;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What another owner can do with a table: as its reader, as a former reader, and as a stranger. */
class ReadersIT {
  enum Standing {
    READER,
    FORMER_READER,
    STRANGER
  }

  private final Replica service = Replica.shared();
  private final Client mine = service.client();
  private final Client theirs = service.otherOwner();
  private final String name = mine.newName();
  @AutoClose private final UserFolder folder = new UserFolder(Sandbox.shared());
  private String owner;

  @BeforeEach
  void followAFolder() throws IOException {
    folder.put(
        "secret.parquet",
        ParquetFiles.write("message m { required int64 v; }", Map.of(), row -> row.add("v", 7L)));
    owner =
        mine.putTable(name, "{path: '" + folder.path + "'}")
            .expect(201)
            .json()
            .get("owner")
            .asText();
  }

  private void share(String readers) {
    mine.putTable(name, "{readers: " + readers + "}").expect(200);
  }

  private String select() {
    return "{\"type\": \"select\", \"input\": \"" + owner + "/" + name + "\"}";
  }

  @ParameterizedTest
  @EnumSource(Standing.class)
  void everyRouteGivesAReaderTheRowsAndAnyoneElseNothing(Standing standing) {
    if (standing != Standing.STRANGER) {
      share("['other']");
      theirs.succeed(theirs.post("jobs", select()).expect(200, 202).json());
    }
    if (standing == Standing.FORMER_READER) {
      share("[]");
    }
    boolean reads = standing == Standing.READER;
    String full = owner + "/" + name;
    String query = "select v from \"" + full + "\"";
    JsonNode before = mine.get("tables/" + name).json();

    List<Client.Reply> replies =
        List.of(
            theirs.get("tables/" + name + "?owner=" + owner).expect(reads ? 200 : 404),
            theirs.get("tables/" + name + "/rows?owner=" + owner).expect(reads ? 200 : 404),
            theirs.post("jobs?wait=50", select()).expect(reads ? 200 : 404),
            theirs.post("jobs/dry-run", select()).expect(reads ? 200 : 404),
            theirs
                .post("jobs?wait=50", Client.statement(query).toString())
                .expect(reads ? 200 : 422),
            theirs
                .post(
                    "jobs?wait=50",
                    Client.request(
                            "join",
                            theirs.csv("v\n7\n"),
                            "auto",
                            "{with: '" + full + "', on: ['v']}")
                        .toString())
                .expect(reads ? 200 : 404),
            theirs
                .put(
                    "job-types/" + name,
                    Client.JSON.createObjectNode().put("query", query).toString())
                .expect(reads ? 201 : 422),
            theirs.get("tables/" + name).expect(404),
            theirs.send("DELETE", "tables/" + name).expect(404),
            theirs.send("DELETE", "tables/" + name + "?owner=" + owner).expect(422),
            theirs.putTable(name + "?owner=" + owner, "{readers: ['*']}").expect(422),
            theirs.putTable(name, "{source: '" + full + "'}").expect(422),
            theirs.append(name, "v\n1\n", "&owner=" + owner).expect(422),
            theirs
                .post(
                    "jobs",
                    Client.statement("select 1")
                        .set("output", Client.parse("{table: '" + full + "'}"))
                        .toString())
                .expect(422),
            theirs.get("jobs?input=" + full).expect(200),
            theirs.get("datasets").expect(200),
            theirs.get("usage").expect(200));

    assertThat(theirs.get("tables").text().contains(name)).isEqualTo(reads);
    assertThat(replies)
        .noneMatch(
            reply -> reply.text().contains(folder.path) || reply.text().contains("secret.parquet"));
    assertThat(mine.get("tables/" + name).json()).isEqualTo(before);
    if (reads) {
      assertThat(theirs.answer(query)).containsExactly("7");
    }
  }

  @Test
  void aReaderIsNotToldWhichFileIsAtFault() throws IOException {
    share("['*']");
    JsonNode gate = theirs.submit("select", theirs.csv("n\n1\n"), "yarn", "{}");
    JsonNode waiting =
        theirs.submit(
            Client.statement("select v from input, \"" + owner + "/" + name + "\"")
                .put("input", id(gate)));

    folder.put("secret.parquet", "not Parquet");

    assertThat(theirs.finish(waiting).at("/error/code").asText()).isEqualTo("INPUT_CHANGED");
    assertThat(
            List.of(
                theirs.post("jobs", select()).expect(422),
                theirs.get("tables/" + name + "?owner=" + owner),
                theirs.get("tables/" + name + "/rows?owner=" + owner).expect(422),
                theirs.get("jobs/" + id(waiting)),
                theirs.get("jobs/" + id(waiting) + "/logs")))
        .allSatisfy(
            reply ->
                assertThat(reply.text())
                    .contains("shared with you")
                    .doesNotContain("secret", folder.path));
    mine.get("tables/" + name + "/rows").isProblem(422, "UNREADABLE_FILE", "secret.parquet");
  }

  @Test
  void aSharedQueryReadsTheTablesInItsTextAsItsAuthorAndNoOthers() {
    String type =
        mine.define(
            Client.parse(
                "{shared: true, parameters: {t: {type: 'table'}}, query: 'select a.v + t.v from "
                    + name
                    + " a, t'}"));
    theirs.append(name, "v\n100\n", "").expect(200);
    Function<String, String> request =
        table -> Client.parse("{type: '" + type + "', params: {t: '" + table + "'}}").toString();

    assertThat(theirs.lines(theirs.post("jobs", request.apply(name)).expect(200, 202).json()))
        .containsExactly("107");
    theirs.post("jobs", request.apply(owner + "/" + name)).isProblem(404, "NOT_FOUND");
    mine.send("DELETE", "job-types/" + type).expect(204);
  }

  @Test
  void norIsAReaderToldOfAFolderThatIsGone() throws IOException {
    mine.putTable(name, "{path: 'hdfs://" + folder.path + "', readers: ['other']}").expect(200);

    folder.hdfs.delete(folder.at(""), true);

    assertThat(theirs.post("jobs", select()).expect(422).text()).doesNotContain(folder.path);
  }
}
