/** Tells a caller that its job is done, as Standard Webhooks 1.0 says. */
package howdah.webhook;
