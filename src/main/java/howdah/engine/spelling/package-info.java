/**
 * Reads numbers, times and booleans as people write them. Files, literals and casts all use these
 * readers, so a spelling means the same wherever it is accepted.
 */
package howdah.engine.spelling;
