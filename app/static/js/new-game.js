const count = document.getElementById("team-count");
const zones = document.querySelector("[name=time_zone]");

function showTeams() {
  document.querySelectorAll(".team-fields").forEach((team, index) => {
    team.hidden = team.disabled = index >= Number(count.value);
  });
}

count.addEventListener("change", showTeams);
showTeams();

const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
zones.value = here;
if (zones.value !== here) zones.value = "UTC";
