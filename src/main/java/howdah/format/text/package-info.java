/** Turns a file's bytes into lines or records, within the limits, for the service and for tasks. */
package howdah.format.text;
