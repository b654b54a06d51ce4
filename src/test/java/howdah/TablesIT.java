package howdah;

import static howdah.testing.Client.id;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.testing.Client;
import howdah.testing.ParquetFiles;
import howdah.testing.Replica;
import howdah.testing.Sandbox;
import howdah.testing.Together;
import howdah.testing.UserFolder;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tables that keep their own rows: their names, sources, appends and outputs. */
class TablesIT {
  private final Replica service = Replica.shared();
  private final Client api = service.client();
  private final String name = api.newName();

  private JsonNode put(String table, JsonNode source) {
    return api.putTable(table, "{source: '" + id(source) + "'}").expect(200, 201).json();
  }

  private JsonNode append(String csv) {
    return api.append(name, csv, "").expect(200).json();
  }

  private String rows() {
    List<List<String>> paged = api.pages("tables/" + name + "/rows?limit=2");
    assertThat(api.rows(api.submit(Client.statement("select * from " + name)))).isEqualTo(paged);
    return paged.toString();
  }

  private void awaitParts(int count) {
    await()
        .atMost(Duration.ofSeconds(30))
        .until(
            () ->
                service
                        .sql()
                        .column(
                            "select position from table_part join named_table it on it.id = table_id where name = ?",
                            name)
                        .size()
                    == count);
  }

  private JsonNode into(String query, String output) {
    ObjectNode request = Client.statement(query);
    request.set("output", Client.parse("{table: '" + name + "'" + output + "}"));
    return request;
  }

  @Test
  void aNameWorksWhereverAnIdDoes() {
    String dotted = "cd." + name;
    put(dotted, api.csv("k,v\na,1\n"));
    String type =
        api.define(
            Client.parse(
                "{parameters: {t: {type: 'table', default: '"
                    + dotted
                    + "'}}, query: 'select v from t'}"));
    JsonNode upper = Client.withId(dotted.toUpperCase(Locale.ROOT));

    assertThat(api.lines(api.submit("join", upper, "auto", "{with: '" + dotted + "', on: ['k']}")))
        .containsExactly("a,1,1");
    assertThat(api.lines(api.submit(Client.parse("{type: '" + type + "'}")))).containsExactly("1");
    assertThat(api.answer("select %s.v from CD.%<s".formatted(name))).containsExactly("1");
  }

  @Test
  void aWithOrAnEntryHidesATableOnlyWhereItIsInForce() {
    put(name, api.csv("v\n1\n"));
    ObjectNode entry = Client.statement("select v from " + name);
    entry.withObject("/params/tables").put(name, id(api.csv("v\n3\n")));

    assertThat(
            api.answer(
                "select a.v, b.v from (with %s as (select v + 1 v from %<s) select v from %<s) a, %<s b"
                    .formatted(name)))
        .containsExactly("2,1");
    assertThat(api.lines(api.submit(entry))).containsExactly("3");
    api.post("jobs", Client.statement("select * from " + name + "x").toString())
        .isProblem(422, "INVALID_PARAMETER", "Did you mean '" + name);
  }

  @Test
  void aJobKeepsItsVersionAndReuseGoesByTheContent() {
    JsonNode first = api.csv("v\n" + name + "\n");
    put(name, first);
    ObjectNode request = Client.statement("select v from " + name);
    JsonNode earlier = api.succeed(api.submit(request));
    JsonNode gate = api.submit("select", api.csv("n\n1\n"), "yarn", "{}");
    JsonNode waiting =
        api.submit(Client.statement("select v from input, " + name).put("input", id(gate)));

    put(name, api.csv("v\nother\n"));
    assertThat(api.lines(api.submit(request))).containsExactly("other");
    put(name, first);
    api.send("DELETE", "datasets/" + id(first)).expect(204);
    JsonNode again = api.succeed(api.submit(request));
    api.send("DELETE", "tables/" + name).expect(204);

    assertThat(again.get("reusedFrom").asText()).isEqualTo(id(earlier));
    assertThat(again.get("inputs"))
        .isEqualTo(Client.parse("[{table: '" + name + "', version: 3}]"));
    assertThat(api.lines(waiting)).containsExactly(name);
    assertThat(waiting.get("inputs"))
        .isEqualTo(Client.parse("[{id: '" + id(gate) + "'}, {table: '" + name + "', version: 1}]"));
  }

  @Test
  void columnsComeGoAndWidenAndMergingChangesNothingThatCanBeSeen() {
    append("day;store;v\n25/01/2024;A1;1\n");
    append("V,store,day,note\n2.5,007,01/02/2024,late\n");
    JsonNode table = append("store,v\n1.50,N/A\n");
    String cursor = api.get("tables/" + name + "/rows?limit=2").json().get("nextCursor").asText();
    JsonNode before = api.succeed(api.submit(Client.statement("select sum(v) from " + name)));
    String expected =
        "[[2024-01-25, A1, 1, null], [2024-02-01, 007, 2.5, late], [null, 1.50, null, null]]";
    assertThat(rows()).isEqualTo(expected);

    awaitParts(1);

    assertThat(Client.schema(table)).isEqualTo("day:date store:string v:decimal note:string");
    assertThat(api.get("tables/" + name).json()).isEqualTo(table);
    assertThat(api.pages("tables/" + name + "/rows?limit=1").toString()).isEqualTo(expected);
    assertThat(
            api.get("tables/" + name + "/rows?cursor=" + cursor)
                .json()
                .at("/rows/0/store")
                .asText())
        .isEqualTo("1.50");
    assertThat(
            api.submit(Client.statement("select sum(v) from " + name)).get("reusedFrom").asText())
        .isEqualTo(id(before));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "n,price/2,$3/many,$4 | 'many'",
        "n,price/007,$3 | column 'n' as a string",
        "n,price/2,€3 | in '€'",
        "n,price/5%,$3 | in '%'",
        "n,price/2024-01-31,$3 | 2024-01-31",
        "2,$3/4,$5 | none of the table's columns",
        "n,price/1,2,3 | line 2"
      },
      quoteCharacter = '~')
  void aBatchThatDoesNotFitChangesNothing(String batch, String detail) {
    JsonNode table = append("n,price\n1,$2\n");

    api.append(name, batch.replace('/', '\n'), "").isProblem(422, "UNREADABLE_FILE", detail);

    assertThat(api.get("tables/" + name).json()).isEqualTo(table);
  }

  @Test
  void aBatchInheritsTheOptionsOfEarlierOnesButSkipsRowsOnlyIfItSaysSo() {
    api.post(
            "tables/"
                + name
                + "/rows?format=csv&column=k&column=v&header=false&nullValue=v:-99&onBadRow=skip",
            "a,1\nb,2\nc,3,3\n")
        .expect(200);

    api.post("tables/" + name + "/rows", "d,-99\n").expect(200);
    api.post("tables/" + name + "/rows", "e,5\nf,x\ng,6\n")
        .isProblem(422, "UNREADABLE_FILE", "'x'");
    api.post("tables/" + name + "/rows?onBadRow=skip", "e,007\nf,x\ng,6\n")
        .isProblem(422, "UNREADABLE_FILE", "type=v:integer");
    JsonNode table =
        api.post("tables/" + name + "/rows?onBadRow=skip&type=v:integer", "e,5\nf,x\ng,6\n")
            .expect(200)
            .json();

    assertThat(rows()).isEqualTo("[[a, 1], [b, 2], [d, null], [e, 5], [g, 6]]");
    assertThat(table.get("rejectedRows").asInt()).isEqualTo(2);
    api.post("tables/" + name + "/rows?type=vv:string", "h,7\n")
        .isProblem(422, "INVALID_PARAMETER", "no column 'vv'");
  }

  @Test
  void batchesOfOtherFormatsJoinTheSameTable() throws IOException {
    append("n,k\n1,a\n");
    api.post("tables/" + name + "/rows?name=b.ndjson", "{\"k\": \"b\", \"n\": 2}").expect(200);
    byte[] parquet =
        ParquetFiles.write("message m { required int64 n; }", Map.of(), row -> row.add("n", 3L));
    api.send("POST", "tables/" + name + "/rows", HttpRequest.BodyPublishers.ofByteArray(parquet))
        .expect(200);

    assertThat(rows()).isEqualTo("[[1, a], [2, b], [3, null]]");
    awaitParts(1);
    assertThat(rows()).isEqualTo("[[1, a], [2, b], [3, null]]");
  }

  @Test
  void firstAppendsAtOnceLandAsIfOneHadComeAfterAnother() {
    List<Client.Reply> replies =
        Together.run(
            8,
            n -> api.append(name, "c" + n + "x,v\nx," + n + "\n", "", "Idempotency-Key", name + n));

    replies.forEach(reply -> reply.expect(200));
    api.append(name, "c0x,v\nx,0\n", "", "Idempotency-Key", name + 0).expect(200);
    api.append(name, "c0x,v\nx,9\n", "", "Idempotency-Key", name + 0)
        .isProblem(422, "IDEMPOTENCY_KEY_REUSED");
    assertThat(api.get("tables/" + name).json().get("columns")).hasSize(9);
    assertThat(api.answer("select count(*), sum(v) from " + name)).containsExactly("8,28");
  }

  @Test
  void aResultReplacesATablesRowsOrAddsToThemEvenIfItIsReused() {
    api.succeed(api.submit(into("select 1 as v", "")));
    api.succeed(api.submit(into("select 1 as v", ", mode: 'append'")));
    api.succeed(
        api.submit(into("select 'x' as k, sum(v) / 4 as v from " + name, ", mode: 'append'")));
    assertThat(rows()).isEqualTo("[[1, null], [1, null], [0.5, x]]");

    api.post("jobs", into("select 'x' as v", ", mode: 'append'").toString())
        .isProblem(422, "INVALID_PARAMETER", "the table has it as a decimal");
    api.succeed(api.submit(into("select 'x' as v where false", "")));
    assertThat(rows()).isEqualTo("[]");
  }

  @Test
  void aJobOfManyTasksReadsAllPartsInOrder() {
    Client splitting = Replica.splittingSmallTables().client();
    IntFunction<String> batch =
        first ->
            IntStream.range(first, first + 150)
                .mapToObj(String::valueOf)
                .collect(joining("\n", first == 0 ? "n\n" : "m\n", ""));
    splitting.append(name, batch.apply(0), "").expect(200);
    splitting.append(name, batch.apply(150), "&header=true").expect(200);

    JsonNode job =
        splitting.submit(
            "select",
            Client.withId(name),
            "yarn",
            "{columns: ['coalesce(n, m) as x'], orderBy: ['x desc']}");

    assertThat(splitting.lines(job))
        .isEqualTo(IntStream.range(0, 300).mapToObj(n -> String.valueOf(299 - n)).toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "ds_x | {source: 'ds_1'} | 422 | neither ds_ nor job_",
        "a.b.c | {source: 'ds_1'} | 422 | at most one dot",
        "absent | {readers: []} | 422 | give it a source, a path or hive",
        "absent | {source: 'ds_1'} | 404 | no dataset",
        "absent | {source: 'ds_1', path: '/data'} | 422 | only one of source, path and hive",
        "absent | {source: 'ds_1', readers: ['a b']} | 422 | 'a b'",
        "absent | {path: '/etc'} | 403 | /etc",
        "absent | {path: '/data', options: {typ: 'a:string'}} | 422 | Did you mean 'type'",
        "absent | {path: '/data', options: {skipRows: -1}} | 422 | options.skipRows",
        "absent | {path: '/data', options: {dateOrder: 'ymd'}} | 422 | options.dateOrder"
      })
  void aBadRequestMakesNoTable(String table, String body, int status, String detail) {
    assertThat(api.putTable(table, body).expect(status).json().get("detail").asText())
        .contains(detail);

    api.get("tables/" + table).isProblem(404, "NOT_FOUND");
  }

  @Test
  void aBatchWithoutAHeaderOrInAnotherFormatChangesNothingForTheNext() {
    api.append(name, "a;b\n1;2,5\nThe end\n", "&skipFooter=1").expect(200);
    api.append(name, "3;4,5\n", "&header=false&column=a&column=b&skipFooter=0").expect(200);
    api.append(name, "b;a\n6,5;5\n0;0\n", "&skipFooter=1").expect(200);
    api.post("tables/" + name + "/rows?name=c.ndjson", "{\"a\": 7}").expect(200);

    append("b;a\n1,234;9\n0;0\n");

    assertThat(rows()).isEqualTo("[[1, 2.5], [3, 4.5], [5, 6.5], [7, null], [9, 1.234]]");
  }

  @Test
  void aRepeatWhoseFilesAreGoneIsToldThatItsRowsHaveLanded() throws IOException {
    try (UserFolder folder = new UserFolder(Sandbox.shared()).put("a.csv", "v\n1\n")) {
      String call = "tables/" + name + "/rows?path=" + folder.path;
      api.post(call, "", "Idempotency-Key", name).expect(200);
      folder.hdfs.delete(folder.at("a.csv"), false);

      api.post(call, "", "Idempotency-Key", name)
          .isProblem(422, "IDEMPOTENCY_KEY_REUSED", "has landed");
    }
    assertThat(rows()).isEqualTo("[[1]]");
  }

  @Test
  void onlyADecimalMarkThatWasShownIsInherited() {
    append("shop,amount,share\na,1,5%\n");

    api.append(name, "shop;amount\nb;1,250\n", "").isProblem(422, "UNREADABLE_FILE", "two ways");
    api.append(name, "shop,share\nb,0.05\n", "").isProblem(422, "UNREADABLE_FILE", "in '%'");
    append("shop;amount\nb;1.234,50\n");
    append("shop;amount\nc;1.250\n");

    assertThat(api.answer("select amount from " + name)).containsExactly("1", "1234.5", "1250");
  }

  @Test
  void givenNamesOutlastAnAnswerAboutTheHeader() {
    api.append(name, "Tag,Betrag\n2024-01-01,1\n", "&column=day&column=amount").expect(200);

    JsonNode table =
        api.append(name, "Tag,Betrag\n2024-01-02,2\n", "&header=true").expect(200).json();

    assertThat(Client.schema(table)).isEqualTo("day:date amount:integer");
  }

  @Test
  void jsonPassesOnItsOrderOfDatesAndMayBeEmpty() {
    String call = "tables/" + name + "/rows?name=a.json";
    api.post(call + "&type=day:date", "[{\"day\": \"25/01/2024\"}]").expect(200);

    api.post(call, "[]").expect(200);
    api.post(call, "[{\"day\": \"01/02/2024\"}]").expect(200);

    assertThat(rows()).isEqualTo("[[2024-01-25], [2024-02-01]]");
  }
}
