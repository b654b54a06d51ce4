package howdah.warehouse;

import java.util.Map;

/**
 * What a writer needs to know of a table in the metastore. Both maps give Hive's types by the
 * columns' names, in order.
 *
 * @param keys its partition columns, which {@code columns} does not have
 */
public record HiveLayout(String folder, Map<String, String> columns, Map<String, String> keys) {}
