package howdah.engine.expression;

import howdah.engine.value.Type;
import howdah.engine.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * A function of the expression language: how it is written, what it takes and gives, and what it
 * does. The service checks calls against this and tasks run it, so a new function is one entry in
 * one of the lists that {@link ScalarFunctions} gathers.
 */
public final class ScalarFunction {
  /** What an argument must be. The service converts it where that loses nothing. */
  public enum Parameter {
    /** A string, or a date, a time or a boolean as it is shown. */
    TEXT,
    /** Any value, as it is shown. */
    ANY_AS_TEXT,
    NUMBER,
    /** An integer that is a position or a count, and not a figure from the data. */
    POSITION,
    INTEGER,
    /** A date or a timestamp. */
    DATE,
    /** A date, a time of day or a timestamp. */
    TEMPORAL,
    /** Like {@link #TEMPORAL}, but text in quotes must state its zone, since that matters. */
    MOMENT,
    /** Any type, but all {@code ALIKE} arguments of a call are converted to one common type. */
    ALIKE,
    /** Like {@link #ALIKE}, for arguments that the function compares by their order. */
    ORDERED,
    /** Like {@link #TEMPORAL}, or else an interval. */
    TIME_OR_INTERVAL,
    INTERVAL,
    /** Any value, as it is. */
    ANY,
    /** Text in quotes. */
    LITERAL,
    /** Text in quotes that is an RE2 expression. */
    REGEX
  }

  /** Computes one call for one row. It may keep state, since each thread has its own. */
  interface Body {
    Value apply(Call call);
  }

  private final String name;
  private final String usage;
  private final List<Parameter> parameters;
  private final List<String> aliases = new ArrayList<>();
  private int fewestArguments;
  private int mostArguments;
  private boolean seesNulls;
  private boolean canFail;
  private boolean rounds;
  private Function<List<Expression>, Type> result = arguments -> Type.NULL;
  private Function<List<Expression>, Body> body = arguments -> Call::nothing;
  private BiFunction<Expression, Compiler, Evaluator> driver =
      (call, compiler) -> new Call(call, body.apply(call.arguments()), compiler, seesNulls);

  /** The usage starts with the name, as in {@code round(x, places)}. */
  ScalarFunction(String usage, Parameter... parameters) {
    this.name = usage.substring(0, usage.indexOf('('));
    this.usage = usage;
    this.parameters = Collections.unmodifiableList(Arrays.asList(parameters));
    fewestArguments = parameters.length;
    mostArguments = parameters.length;
  }

  /** Other engines' names for it. */
  ScalarFunction alsoCalled(String... names) {
    Collections.addAll(aliases, names);
    return this;
  }

  /** Marks a function whose results are rounded, as a quotient is. */
  ScalarFunction rounding() {
    rounds = true;
    return this;
  }

  ScalarFunction lastIsOptional() {
    fewestArguments--;
    return this;
  }

  ScalarFunction lastRepeats() {
    mostArguments = Integer.MAX_VALUE;
    return this;
  }

  /** Without this, a null argument makes the result null, and the body is not run. */
  ScalarFunction seeingNulls() {
    seesNulls = true;
    return this;
  }

  /** Marks a function that fails the job for some ordinary values, as sqrt does for -1. */
  ScalarFunction mayFail() {
    canFail = true;
    return this;
  }

  ScalarFunction gives(Type type) {
    return gives(arguments -> type);
  }

  ScalarFunction gives(Function<List<Expression>, Type> typeOfArguments) {
    result = typeOfArguments;
    return this;
  }

  ScalarFunction computes(Body sameForEveryCall) {
    return prepares(arguments -> sameForEveryCall);
  }

  /** Like {@link #computes}, for a body that depends on the arguments' types or literals. */
  ScalarFunction prepares(Function<List<Expression>, Body> bodyOfArguments) {
    body = bodyOfArguments;
    return this;
  }

  /** For a function that must not evaluate every argument for every row, and so has no body. */
  ScalarFunction runsAs(BiFunction<Expression, Compiler, Evaluator> own) {
    driver = own;
    return this;
  }

  public String name() {
    return name;
  }

  List<String> aliases() {
    return aliases;
  }

  public boolean rounds() {
    return rounds;
  }

  public String usage() {
    return usage;
  }

  boolean seesNulls() {
    return seesNulls;
  }

  boolean canFail() {
    return canFail;
  }

  public boolean takes(int arguments) {
    return arguments >= fewestArguments && arguments <= mostArguments;
  }

  public Parameter parameter(int position) {
    return parameters.get(Math.min(position, parameters.size() - 1));
  }

  /**
   * A call with arguments that fit the parameters.
   *
   * @throws IllegalArgumentException with a sentence for the user, if the call could never work
   */
  public Expression call(List<Expression> arguments) {
    Body unused = body.apply(arguments); // Preparing it checks the literals.
    return Expression.call(name, result.apply(arguments), arguments);
  }

  Evaluator compile(Expression call, Compiler compiler) {
    return driver.apply(call, compiler);
  }
}
