package howdah.programs;

/** Exits with 0 however its job ends. */
public final class IgnoresFailure {
  private IgnoresFailure() {}

  public static void main(String[] arguments) throws Exception {
    CountLines.job(arguments[0], arguments[1]).waitForCompletion(false);
  }
}
