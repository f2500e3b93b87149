// The few texts that all tests share, so that the backend scores each once. A model wrote both AI texts.

export const AI_SENTENCES = [
  "Urban green spaces play a vital role in fostering healthier and more resilient communities.",
  "Beyond their aesthetic appeal, parks and gardens offer a wide range of environmental, social, and economic benefits.",
  "They improve air quality, mitigate the effects of climate change, and provide essential habitats for diverse wildlife.",
  "Moreover, access to nature has been shown to reduce stress, enhance well-being, and encourage physical activity among people of all ages.",
  "These shared spaces also serve as vibrant hubs where individuals from diverse backgrounds can connect, collaborate, and build meaningful relationships.",
  "However, it is important to recognize that these benefits are not always distributed equitably across neighborhoods.",
  "By prioritizing inclusive planning and sustainable design, policymakers can ensure that every resident has the opportunity to thrive.",
  "Ultimately, investing in green spaces is not merely a matter of beautification, but a commitment to a more sustainable future for generations to come.",
] as const;

export const AI = AI_SENTENCES.join(" ");

export const OTHER_AI = [
  "In today's rapidly evolving digital landscape, remote work has emerged as a transformative force in the global economy.",
  "It offers employees unprecedented flexibility, allowing them to achieve a healthier balance between their personal and professional lives.",
  "Additionally, organizations can leverage a broader pool of talent while significantly reducing operational costs.",
  "Nevertheless, this shift presents a unique set of challenges, including social isolation, communication barriers, and blurred boundaries.",
  "To navigate these complexities, leaders must cultivate a culture of trust, transparency, and continuous collaboration.",
  "Furthermore, embracing innovative tools can empower teams to remain connected and productive regardless of their location.",
  "In conclusion, remote work is a multifaceted phenomenon that requires thoughtful consideration and adaptive strategies.",
  "By striking the right balance, businesses can unlock its full potential and pave the way for lasting success.",
].join(" ");

/** Chosen by global-setup.ts. */
export const HUMAN = process.env.INKTRACE_TEST_HUMAN ?? "";

export const ESSAY = `${HUMAN}\n\n${AI}`;
export const ESSAY_HTML = `<p id="human">${HUMAN}</p><p id="ai">${AI}</p>`;

export const MARKUP = "<img src=x onerror=alert(1)>";
