package howdah.job;

/**
 * Who makes a call: the owner, and the subject of their token or else the name of their key's
 * owner.
 */
record Caller(String owner, String subject) {}
