/** @type {HTMLMetaElement | null} The build puts this in a static site's page. */
const mark = document.querySelector("meta[name=zoocafe-site]");

/** Whether this is the static site, where a worker in the browser does the server's part. */
export const onSite = mark !== null;
export const siteVersion = mark?.content ?? "";
/** Where a static site sends people who want to play with friends, if anywhere. */
export const friendsServer = mark?.dataset.server ?? "";
