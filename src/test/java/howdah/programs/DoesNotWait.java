package howdah.programs;

/** Returns as soon as its job is submitted. */
public final class DoesNotWait {
  private DoesNotWait() {}

  public static void main(String[] arguments) throws Exception {
    CountLines.job(arguments[0], arguments[1]).submit();
  }
}
