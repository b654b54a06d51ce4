/** What the user gave, which is files and options, and the questions that ask for more options. */
package howdah.read.input;
