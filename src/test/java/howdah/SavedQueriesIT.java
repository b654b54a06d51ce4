package howdah;

import static howdah.testing.Client.id;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.testing.Client;
import howdah.testing.Replica;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Statements as job types, and what holds for every definition. */
class SavedQueriesIT {
  private static final String TOTALS =
      """
      {parameters: {since: {type: 'date'}, least: {type: 'decimal', default: 0, minimum: 0}, store: {type: 'string', enum: ['a', 'b'], default: null}},
       query: 'select store, sum(amount) as total from input where day >= :since and (:store is null or store = :store) group by 1 having sum(amount) > :least'}""";

  private final Client api = Replica.shared().client();
  private final Client other = Replica.shared().otherOwner();
  private final JsonNode sales =
      api.csv("store,day,amount\na,2024-01-01,5\na,2024-02-01,2.5\nb,2024-02-02,1\n");

  private static ObjectNode query(String statement) {
    return Client.JSON.createObjectNode().put("query", statement);
  }

  private static List<String> run(Client client, String type) {
    return client.lines(client.submit(Client.JSON.createObjectNode().put("type", type)));
  }

  @Test
  void itIsListedWithItsSchemaAndRunsWithItsParameters() {
    String type = api.define(Client.parse(TOTALS));

    JsonNode schema = api.get("job-types/" + type).json().get("paramsSchema");
    assertThat(schema.get("required")).isEqualTo(Client.parse("['since']"));
    assertThat(schema.at("/properties/since/format").asText()).isEqualTo("date");
    assertThat(api.get("job-types?limit=1000").text()).contains(type);
    assertThat(api.lines(api.submit(type, sales, "auto", "{since: '2024-02-01'}")))
        .containsExactly("a,2.5", "b,1");
    assertThat(api.lines(api.submit(type, sales, "auto", "{since: '2024-01-01', least: 1}")))
        .containsExactly("a,7.5");
    assertThat(api.lines(api.submit(type, sales, "auto", "{since: '2024-01-01', store: 'b'}")))
        .containsExactly("b,1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
      {}                                  => params.since
      {since: '01/02/2024'}               => is not a date
      {since: '2024-01-01', least: -1}    => below the minimum
      {since: '2024-01-01', least: '1'}   => without quotes
      {since: '2024-01-01', store: 'c'}   => not one of a, b
      {sinse: '2024-01-01'}               => Did you mean 'since'
      """)
  void aValueThatBreaksItsRulesIsRefused(String params, String detail) {
    String type = api.define(Client.parse(TOTALS));

    api.post("jobs", Client.request(type, sales, "auto", params).toString())
        .isProblem(422, "INVALID_PARAMETER", detail);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
      query: select 1 form input                                    => 422 => line 1, column 15
      query: select :day                                            => 422 => 'day'
      query: select * from sales                                    => 422 => no table 'sales'
      query: select lenght(a) from input                            => 422 => Did you mean 'length'
      description: nothing                                          => 422 => either a query or a program
      {query: select 1, parameters: {n: {type: integer, default: x}}} => 422 => parameters.n.default
      {query: select 1, parameters: {n: {type: integer, default: 010}}} => 400 => in quotes
      {query: select 1, query: select 2}                            => 400 => line 1
      {query: select 1                                              => 400 => line 1
      """)
  void aDefinitionIsCheckedWhenItIsPut(String yaml, int status, String detail) {
    Client.Reply reply = api.put("job-types/refused", yaml, "Content-Type", "application/yaml");

    assertThat(reply.expect(status).json().get("detail").asText()).contains(detail);
  }

  @Test
  void aTableIsAParameterAndYamlNeedsNoContentType() {
    api.put(
            "job-types/matched",
            """
        parameters:
          stores: {type: table}
        query: |
          select city, sum(amount) from input join stores using (store) group by 1
        """)
        .expect(201);

    String params = "{stores: '%s'}";
    assertThat(
            api.lines(
                api.submit(
                    "matched",
                    sales,
                    "auto",
                    params.formatted(id(api.csv("store,city\na,Oslo\n"))))))
        .containsExactly("Oslo,7.5");
    api.post(
            "jobs",
            Client.request("matched", sales, "auto", params.formatted(id(other.text("a\n"))))
                .toString())
        .isProblem(404, "NOT_FOUND");
  }

  @Test
  void aJobKeepsItsVersionAfterTheTypeIsReplacedAndDeleted() {
    String type = api.define(query("select count(*) from input"));
    JsonNode first = api.submit("select", sales, "yarn", "{}");
    JsonNode waiting = api.submit(type, first, "auto", "{}");

    assertThat(
            api.put("job-types/" + type, query("select 0").toString())
                .expect(200)
                .json()
                .get("version")
                .asInt())
        .isEqualTo(2);
    assertThat(run(api, type)).containsExactly("0");
    api.send("DELETE", "job-types/" + type).expect(204);

    assertThat(api.lines(waiting)).containsExactly("3");
    assertThat(api.refresh(waiting).get("typeVersion").asInt()).isOne();
    api.get("job-types/" + type).isProblem(404, "NOT_FOUND");
  }

  @Test
  void aTypeIsItsOwnersUnlessAnOperatorSharesItAndAnOwnOneWins() {
    String own = other.define(query("select 1"));
    api.get("job-types/" + own).isProblem(404, "NOT_FOUND");
    other
        .put("job-types/" + own, query("select 1").put("shared", true).toString())
        .isProblem(403, "FORBIDDEN");

    api.put("job-types/" + own, query("select 2").put("shared", true).toString()).expect(201);
    String shared = api.define(query("select 3").put("shared", true));

    assertThat(List.of(run(other, own), run(api, own), run(other, shared)))
        .hasToString("[[1], [2], [3]]");
    other.put("job-types/" + shared, query("select 4").toString()).isProblem(409, "NAME_TAKEN");
    api.put("job-types/Word-Count", query("select 4").toString()).isProblem(409, "NAME_TAKEN");
  }
}
