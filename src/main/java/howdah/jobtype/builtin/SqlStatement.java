package howdah.jobtype.builtin;

import com.fasterxml.jackson.databind.JsonNode;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.format.text.Names;
import howdah.jobtype.plan.Field;
import howdah.jobtype.plan.Fields;
import howdah.jobtype.plan.Input;
import howdah.jobtype.plan.QueryType;
import howdah.jobtype.plan.Request;
import howdah.jobtype.plan.TableMention;
import howdah.settings.Settings;
import howdah.sql.binding.Queries;
import howdah.sql.binding.Selection;
import howdah.sql.relation.Relation;
import howdah.sql.syntax.Clause;
import howdah.sql.syntax.GivenValues;
import howdah.sql.syntax.Mentions;
import howdah.sql.syntax.Parser;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.Collectors;

public final class SqlStatement implements QueryType {
  /** Every table is loaded with all its columns whenever the job is planned. */
  private static final int MOST_TABLES = 50;

  private static final int MOST_COLUMNS = 20_000;

  private static final Field<String> QUERY =
      Field.text(
              "query",
              "One select statement, which names your tables as they are. The job's input, if it has one, is the table input.")
          .required();
  private static final Field<SortedMap<String, String>> TABLES =
      Field.textsByName(
              "tables",
              "More tables: each name with a table's, or with the id of a dataset, or of a job, finished or not.")
          .withDefault(Map.of());
  private static final Field<JsonNode> VALUES =
      Field.object(
              "values",
              "What the statement names as :since, for example. Each is a literal, and never part of its text.")
          .withDefault(Map.of());

  @Override
  public String name() {
    return "sql";
  }

  @Override
  public String description() {
    return "Answers a select statement over any number of tables. The example suits samples/employees.csv.";
  }

  @Override
  public List<Field<?>> parameters() {
    return List.of(QUERY, TABLES, VALUES);
  }

  @Override
  public String example() {
    return """
        {"query": "select empname, salary, rank() over (partition by deptid order by salary desc) from input where salary >= :least",
         "values": {"least": 1000}}""";
  }

  @Override
  public boolean needsInput() {
    return false;
  }

  @Override
  public List<String> otherInputs(Fields params) {
    SortedMap<String, String> tables = params.get(TABLES);
    if (tables.size() > MOST_TABLES) {
      throw HowdahException.overLimit(
          params.path(TABLES), "it is over the limit of " + MOST_TABLES + " tables.");
    }
    return List.copyOf(tables.values());
  }

  @Override
  public List<TableMention> tablesInText(Fields params, boolean hasInput, Settings.Limits limits) {
    Clause clause = new Clause(params.path(QUERY), params.get(QUERY), true);
    Mentions mentions;
    try {
      mentions =
          Mentions.in(clause, limits, () -> new GivenValues(clause, params.get(VALUES), Map.of()));
    } catch (HowdahException unparsed) {
      // Planning parses it again, with the columns that may explain a keyword or else with the best
      // message.
      return List.of();
    }
    return TableMention.allIn(
        clause,
        mentions,
        Relation.concat(
            hasInput ? List.of(Request.INPUT) : List.of(), params.get(TABLES).keySet()));
  }

  @Override
  public Selection select(Request request) {
    Fields params = request.params();
    Clause clause = new Clause(params.path(QUERY), params.get(QUERY), true);
    return select(
        request,
        clause,
        params.get(TABLES).keySet(),
        new GivenValues(clause, params.get(VALUES), Map.of()));
  }

  /** Parses and binds a statement. {@code tableNames} names the inputs after the job's own. */
  public static Selection select(
      Request request, Clause clause, Collection<String> tableNames, GivenValues values) {
    Fields params = request.params();
    List<Input> inputs = request.inputs();
    List<String> names = request.namesOfInputs(tableNames);
    List<Queries.Table> tables = new ArrayList<>();
    for (String name : names) {
      int number = tables.size();
      if (Names.indexOf(names, name) != number) {
        throw HowdahException.invalid(
            params.path(TABLES),
            "two tables are called "
                + Messages.quote(name)
                + ". The job's input is called input, and case does not tell names apart.");
      }
      tables.add(
          new Queries.Table(name, () -> inputs.get(number).read(number, name, request.symbols())));
    }
    if (inputs.size() > 1
        && inputs.stream().mapToInt(input -> input.columns().size()).sum() > MOST_COLUMNS) {
      throw HowdahException.overLimit(
          params.path(TABLES),
          "together, they are over the limit of " + MOST_COLUMNS + " columns.");
    }
    Set<String> columns =
        inputs.stream()
            .flatMap(input -> input.columns().stream())
            .map(column -> Names.key(column.name()))
            .collect(Collectors.toSet());
    Parser parser =
        new Parser(clause, request.limits(), name -> columns.contains(Names.key(name)), values);
    return Queries.bind(clause, parser.statement(), tables, request.symbols(), request.limits());
  }
}
