new EventSource("events").onmessage = (event) => (document.querySelector("main").innerHTML = event.data);
