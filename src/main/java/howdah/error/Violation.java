package howdah.error;

/** What is wrong with one field of a request, such as {@code params.n}. */
public record Violation(String field, String message) {}
