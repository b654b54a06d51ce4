package howdah.jobtype.builtin;

import howdah.engine.expression.Expression;
import howdah.engine.expression.Operator;
import howdah.engine.sort.SortKey;
import howdah.engine.value.Type;
import howdah.engine.wordcount.Tokenizer;
import howdah.engine.wordcount.WordCountPass;
import howdah.engine.wordcount.WordRules;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.jobtype.plan.Field;
import howdah.jobtype.plan.Fields;
import howdah.jobtype.plan.QueryType;
import howdah.jobtype.plan.Request;
import howdah.sql.binding.Clauses;
import howdah.sql.binding.Item;
import howdah.sql.binding.Patterns;
import howdah.sql.binding.Selection;
import howdah.sql.binding.Term;
import howdah.sql.relation.Relation;
import howdah.sql.syntax.Clause;
import java.util.List;
import java.util.Optional;

public final class WordCount implements QueryType {
  private enum Splitting {
    WHITESPACE,
    SPACE,
    LETTERS,
    PATTERN
  }

  private enum Sort {
    COUNT,
    WORD
  }

  private static final Field<String> COLUMN =
      Field.text(
          "column", "The column, or string expression, that holds the text. Needed for a table.");
  private static final Field<Splitting> TOKENIZER =
      Field.choice(
              "tokenizer",
              Splitting.class,
              "Split at Unicode white space, or at U+0020 alone; or take runs of letters, or the matches of pattern.")
          .withDefault("whitespace");
  private static final Field<String> PATTERN =
      Field.text("pattern", "The RE2 expression that a token matches, for the tokenizer pattern.");
  private static final Field<Boolean> KEEP_EMPTY =
      Field.flag(
              "keepEmpty",
              "Count the empty tokens that Java's split gives, to match hand-written jobs.")
          .withDefault(false);
  private static final Field<Boolean> LOWERCASE =
      Field.flag("lowercase", "Lower-case each token, in the same way in every locale.")
          .withDefault(false);
  private static final Field<Boolean> LETTERS_ONLY =
      Field.flag(
              "lettersOnly",
              "Strip each token of all but letters, combining marks and the characters in keep.")
          .withDefault(false);
  private static final Field<String> KEEP =
      Field.text("keep", "Characters that lettersOnly leaves in, such as \"-'\".").withDefault("");
  private static final Field<List<String>> STOP_WORDS =
      Field.texts("stopWords", "Words to leave out.").withDefault(List.of());
  private static final Field<Long> MIN_LENGTH =
      Field.whole("minLength", 0, "Leave out words of fewer characters.").withDefault(0);
  private static final Field<Long> MIN_COUNT =
      Field.whole("minCount", 0, "Leave out words that occur less often.").withDefault(1);
  private static final Field<Sort> SORT =
      Field.choice("sort", Sort.class, "By count, descending and then by word; or by word.")
          .withDefault("count");

  @Override
  public String name() {
    return "word-count";
  }

  @Override
  public String description() {
    return "Counts the words in a text, or in a column of a table. The example suits samples/story.txt.";
  }

  @Override
  public List<Field<?>> parameters() {
    return List.of(
        COLUMN,
        Request.WHERE,
        TOKENIZER,
        PATTERN,
        KEEP_EMPTY,
        LOWERCASE,
        LETTERS_ONLY,
        KEEP,
        STOP_WORDS,
        MIN_LENGTH,
        MIN_COUNT,
        SORT,
        Request.LIMIT);
  }

  @Override
  public String example() {
    return """
        {"lowercase": true, "lettersOnly": true, "keep": "-"}""";
  }

  @Override
  public Selection select(Request request) {
    Fields params = request.params();
    Selection input = request.input();
    Clauses scope = request.over(input.columns());
    Expression text = text(request, scope, input.columns());
    Relation rows = input.relation().where(request.where(scope));
    Tokenizer tokenizer = tokenizer(params);
    if (!params.get(LETTERS_ONLY) && !params.get(KEEP).isEmpty()) {
      throw HowdahException.invalid(
          params.path(KEEP), "it has an effect only with \"lettersOnly\": true.");
    }
    WordRules rules =
        new WordRules(
            params.get(LOWERCASE),
            params.get(LETTERS_ONLY) ? params.get(KEEP) : null,
            params.get(STOP_WORDS),
            params.get(MIN_LENGTH));
    Item word = new Item("word", Term.of(request.symbols().create("word", Type.STRING)));
    Item count = new Item("count", Term.of(request.symbols().create("count", Type.INTEGER)));
    Relation counted =
        new Relation.Words(
            rows,
            text,
            cell -> new WordCountPass(cell, tokenizer, rules, params.get(MIN_COUNT)),
            List.of(word.expression(), count.expression()));
    List<SortKey> order =
        params.get(SORT) == Sort.COUNT ? List.of(new SortKey(count.expression(), true)) : List.of();
    return request.select(counted, List.of(word, count), order, false);
  }

  private static Expression text(Request request, Clauses scope, List<Item> columns) {
    String path = request.params().path(COLUMN);

    Optional<String> given = request.params().find(COLUMN);
    if (given.isEmpty() && columns.size() > 1) {
      throw HowdahException.invalid(
          path,
          "say which column holds the text. There are: "
              + Messages.list(columns.stream().map(Item::name).toList())
              + ".");
    }
    Item text = given.map(name -> scope.item(new Clause(path, name))).orElse(columns.get(0));
    if (text.term().type().isNumber()) {
      throw HowdahException.invalid(
          path,
          Messages.quote(text.name())
              + " is not a string column. To count its values, use an aggregate job with groupBy.");
    }
    return Expression.of(Operator.CAST, Type.STRING, List.of(text.expression()));
  }

  private static Tokenizer tokenizer(Fields params) {
    Splitting splitting = params.get(TOKENIZER);
    boolean keepEmpty = params.get(KEEP_EMPTY);
    if (params.find(PATTERN).isPresent() != (splitting == Splitting.PATTERN)) {
      throw HowdahException.invalid(
          params.path(PATTERN), "a pattern and \"tokenizer\": \"pattern\" go together.");
    }
    if (keepEmpty && splitting != Splitting.WHITESPACE && splitting != Splitting.SPACE) {
      throw HowdahException.invalid(
          params.path(KEEP_EMPTY), "only the tokenizers whitespace and space give empty tokens.");
    }
    params.find(PATTERN).ifPresent(pattern -> Patterns.check(params.path(PATTERN), pattern));
    return switch (splitting) {
      case WHITESPACE -> Tokenizer.whitespace(keepEmpty);
      case SPACE -> Tokenizer.space(keepEmpty);
      case LETTERS -> Tokenizer.letters();
      case PATTERN -> Tokenizer.matchesOf(params.get(PATTERN));
    };
  }
}
