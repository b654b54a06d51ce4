package howdah.jobtype;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import howdah.jobtype.plan.Plan;
import howdah.program.Program;
import howdah.program.ProgramJar;
import howdah.testing.Client;
import howdah.testing.Plans;
import howdah.testing.TestSettings;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules for owners' definitions and for the values that jobs give them. */
class DefinedTypesTest {
  private static final Catalog CATALOG = new Catalog(TestSettings.DEFAULTS);

  private static String program(String parameters, String arguments) {
    return "{parameters: %s, program: {jar: '/a.jar', arguments: %s, columns: ['n:integer']}}"
        .formatted(parameters, arguments);
  }

  private static Plan plan(String definition, String params) {
    JsonNode body = Client.parse(definition);
    ProgramJar jar =
        CATALOG
            .check("mine", body, table -> {})
            .jar()
            .map(path -> new ProgramJar("sto_1", 1, "hash", "Main"))
            .orElse(null);
    return CATALOG.plan(
        new TypeVersion("mine", new TypeVersion.Defined(1, body.toString(), jar, "owner")),
        Client.parse(params),
        List.of(),
        Plans.AS_OF);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
      {type: 'Integer', minimum: 1}                      => 1e2                      => 100
      {type: 'decimal', maximum: 2.5}                    => 2.50                     => 2.5
      {type: 'date', minimum: '2024-01-01'}              => '31 Jan 2024'            => 2024-01-31
      {type: 'timestamptz'}                              => '2024-01-31T10:00+01:00' => 2024-01-31T09:00:00Z
      {type: 'string', pattern: '[a-z ]+', default: 'a'} => null                     => a
      """)
  void aProgramIsGivenAValueAsHowdahSpellsIt(String parameter, String value, String spelled) {
    Program program =
        ((Plan.OfProgram) plan(program("{p: " + parameter + "}", "['{p}']"), "{p: " + value + "}"))
            .program();

    assertThat(program.values()).containsEntry("p", spelled);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
      {type: 'integer'}                      => 1.5          => give a whole number
      {type: 'integer', maximum: 9}          => 10           => above the maximum of 9
      {type: 'date', minimum: '2024-01-01'}  => '2023-12-31' => below the minimum
      {type: 'boolean'}                      => 'true'       => without quotes
      {type: 'string', pattern: '[a-z]+'}    => 'abc1'       => as a whole
      {type: 'string', pattern: '.*'}        => '-libjars'   => may not start with -
      {type: 'string', pattern: '.*'}        => '${env.KEY}' => may not hold ${
      """)
  void aValueThatBreaksItsRulesOrCouldSteerHadoopIsRefused(
      String parameter, String value, String detail) {
    assertThatThrownBy(
            () -> plan(program("{p: " + parameter + "}", "['{p}']"), "{p: " + value + "}"))
        .hasMessageContaining(detail);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
      {p: {type: 'null'}}                            => is not one of integer, decimal, date, time, timestamp, timestamptz, interval, boolean, string, table.
      {p: {type: 'string'}}                          => needs an enum or a pattern
      {p: {type: 'integer', default: null}}          => cannot be given null
      {p: {type: 'boolean', minimum: 1}}             => does not apply to this type
      {p: {type: 'integer', minimum: 2, maximum: 1}} => below the minimum
      {p: {type: 'date'}, P: {type: 'date'}}         => differ only in their case
      {p: {type: 'date', list: true}}                => only a query can take a list
          {p: {type: 'table', list: true}}               => a table cannot be a list
          {output: {type: 'date'}}                       => neither input nor output
      {q: {type: 'date'}}                            => there is no parameter 'p'
      """)
  void aDefinitionThatNoJobCouldUseIsRefused(String parameters, String detail) {
    assertThatThrownBy(
            () -> CATALOG.check("mine", Client.parse(program(parameters, "['{p}']")), table -> {}))
        .hasMessageContaining(detail);
  }

  @Test
  void aQueryCanAlwaysBeReusedAndAProgramOnlyIfItIsDeterministic() {
    String query = "{parameters: {n: {type: 'integer'}}, query: 'select :n'}";
    String program = program("{}", "[]");

    assertThat(plan(query, "{n: 1}").fingerprint())
        .isPresent()
        .isEqualTo(plan(query, "{n: 1.0}").fingerprint())
        .isNotEqualTo(plan(query, "{n: 2}").fingerprint());
    assertThat(plan(program, "{}").fingerprint()).isEmpty();
    assertThat(
            plan(program.replace("{parameters", "{deterministic: true, parameters"), "{}")
                .fingerprint())
        .isPresent();
  }

  @Test
  void onlyAsMuchOfThePresentAsAStatementUsesCountsForReuse() {
    BiFunction<String, String, Optional<String>> fingerprint =
        (query, asOf) ->
            CATALOG
                .plan(
                    new TypeVersion("sql", null),
                    Client.parse("{query: '" + query + "'}"),
                    List.of(),
                    Instant.parse(asOf))
                .fingerprint();
    String morning = "2024-01-31T08:00:00Z";
    String evening = "2024-01-31T20:00:00Z";
    String nextDay = "2024-02-01T08:00:00Z";

    assertThat(fingerprint.apply("select 1", morning))
        .isEqualTo(fingerprint.apply("select 1", nextDay));
    assertThat(fingerprint.apply("select current_date", morning))
        .isEqualTo(fingerprint.apply("select current_date", evening))
        .isNotEqualTo(fingerprint.apply("select current_date", nextDay));
    assertThat(fingerprint.apply("select now()", morning))
        .isNotEqualTo(fingerprint.apply("select now()", evening));
  }
}
