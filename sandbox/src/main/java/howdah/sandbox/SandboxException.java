package howdah.sandbox;

/** A failure whose message says all that the user needs. */
final class SandboxException extends RuntimeException {
  private static final long serialVersionUID = 1;

  SandboxException(String message) {
    super(message);
  }
}
