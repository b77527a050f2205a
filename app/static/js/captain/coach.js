// The practice's coach follows the planner: nobody placed yet, a placement to send, or one that the server has.
/** @type {Record<string, string>} */
const MOMENTS = { nothing_sent: "empty", received: "sent" };
const dispatch = /** @type {HTMLElement} */ (document.getElementById("dispatch"));

function followPlanner() {
  document.body.dataset.coached = MOMENTS[dispatch.dataset.state ?? "nothing_sent"] ?? "unsent";
}

new MutationObserver(followPlanner).observe(dispatch, { attributeFilter: ["data-state"] });
followPlanner();
